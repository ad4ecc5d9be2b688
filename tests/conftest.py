import os

import ifaddr
import pytest

from pike_tui.ui.dialogs import working

# Set as the tests load, so that it holds for fixtures of any scope and for every process that a test starts.
os.environ["PIKE_SHARE_HOST"] = "127.0.0.1"


@pytest.fixture(autouse=True, scope="session")
def there_is_no_network():
    """With no adapter to choose, no key on the sharing screen can serve a match beyond this machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ifaddr, "get_adapters", list)
        yield


@pytest.fixture(autouse=True)
def every_job_is_quick(monkeypatch):
    """Otherwise a busy machine would put a progress dialog in the way of a test's next key."""
    monkeypatch.setattr(working, "QUICK", 60)
