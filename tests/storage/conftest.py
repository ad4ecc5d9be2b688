import pytest

from pike_tui.cli.main import run
from pike_tui.services.user_data import UserData


@pytest.fixture
def user_data(tmp_path):
    return UserData(tmp_path)


@pytest.fixture
def doctor(user_data, capsys):
    def call(*words):
        status = run(["doctor", "--data-dir", str(user_data.folder), *words])
        return status, "".join(capsys.readouterr())

    return call
