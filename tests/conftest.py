import gc
import os
from functools import cache

import ifaddr
import pytest
import typer.main

from pike_tui.cli.main import collect_garbage_seldom
from pike_tui.ui.dialogs import working
from tests import quick_textual

# Set as the tests load, so that it holds for fixtures of any scope and for every process that a test starts.
os.environ["PIKE_SHARE_HOST"] = "127.0.0.1"
# Otherwise each process that a test starts would compile pike again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
collect_garbage_seldom()

ABOUT_DRAWING = (
    "tests/snapshots",
    "tests/ui/test_random",
    "tests/ui/test_small",
    "tests/ui/test_theme",
    "tests/ui/tracker",
)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Add the long runs: more seeds, kills and random keys")


def pytest_configure(config):
    if config.getoption("long"):
        os.environ.setdefault("PIKE_KILLS", "1000")
        os.environ.setdefault("PIKE_RANDOM_ROUNDS", "10")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """All that has been imported lasts to the end, so the garbage collector need not look through it again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def libraries_are_quick():
    with pytest.MonkeyPatch.context() as patch:
        quick_textual.install(patch)
        # Typer builds every command again each time that one is run.
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        yield


@pytest.fixture(autouse=True, scope="session")
def there_is_no_network():
    """With no adapter to choose, no key on the sharing screen can serve a match beyond this machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ifaddr, "get_adapters", list)
        yield


@pytest.fixture(autouse=True)
def frames_are_painted(request, monkeypatch):
    """Every frame is painted in the tests that are about drawing, and in a long run. The rest paint what they read."""
    if not (request.config.getoption("long") or request.node.nodeid.startswith(ABOUT_DRAWING)):
        quick_textual.paint_only_what_is_read(monkeypatch)


@pytest.fixture(autouse=True)
def every_job_is_quick(monkeypatch):
    """Otherwise a busy machine would put a progress dialog in the way of a test's next key."""
    monkeypatch.setattr(working, "QUICK", 60)
