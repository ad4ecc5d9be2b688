import pytest

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.web.sharing import Sharing
from tests.web.phones import SKIRMISH, Phone


@pytest.fixture
async def served(tmp_path):
    """A PIKE match that waits for A's initiative roll."""
    sharing = Sharing(UserData(tmp_path).adopt(play_script(SKIRMISH).match))
    await sharing.start("127.0.0.1", 0)
    yield sharing
    await sharing.stop()


@pytest.fixture
async def ants(served):
    async with Phone(served.links["A"], "A") as phone:
        yield phone
