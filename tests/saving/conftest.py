import pytest

from pike_tui.services.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
