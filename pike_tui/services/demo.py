"""The sample league, in a data folder that is thrown away afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pike_tui.engine.shipped import shipped
from pike_tui.league.model import League
from pike_tui.services.desk import Desk


@contextmanager
def demo() -> Iterator[tuple[Desk, League]]:
    """The scratch folder's desk, and the league."""
    sample = shipped("saves") / "demo"
    with TemporaryDirectory(prefix="pike-demo-", ignore_cleanup_errors=True) as scratch:
        # Only the bytes are copied, since an installed sample may be read-only.
        for file in sorted(sample.glob("*/*.*")):
            copy = Path(scratch, file.relative_to(sample))
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(file.read_bytes())
        desk = Desk(Path(scratch))
        yield desk, desk.leagues.read("sample")
