import pytest

from pike_tui.ui.dialogs import working


@pytest.fixture(autouse=True)
def every_job_is_quick(monkeypatch):
    """Otherwise a busy machine would put a progress dialog in the way of a test's next key."""
    monkeypatch.setattr(working, "QUICK", 60)
