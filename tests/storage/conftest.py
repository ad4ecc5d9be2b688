import pytest

from pike_tui.services.user_data import UserData


@pytest.fixture
def user_data(tmp_path):
    return UserData(tmp_path)
