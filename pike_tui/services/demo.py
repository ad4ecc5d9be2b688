"""The sample league, in a data folder that is thrown away afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pike_tui.common.shipped import shipped
from pike_tui.league.model import League
from pike_tui.services.user_data import UserData


@contextmanager
def demo() -> Iterator[tuple[UserData, League]]:
    """The scratch data folder, and the league in it."""
    sample = shipped("saves") / "demo"
    with TemporaryDirectory(prefix="pike-demo-", ignore_cleanup_errors=True) as scratch:
        # Only the bytes are copied, since an installed sample may be read-only.
        for file in sorted(sample.rglob("*.*")):
            copy = Path(scratch, file.relative_to(sample))
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(file.read_bytes())
        user_data = UserData(Path(scratch))
        yield user_data, user_data.leagues.read("sample")
