"""The sample match, in a data folder that is thrown away afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pike_tui.engine.shipped import shipped
from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_file
from pike_tui.services.table import Table


@contextmanager
def demo() -> Iterator[tuple[Desk, Table]]:
    match = play_file(shipped("saves") / "demo.pike").match
    with TemporaryDirectory(prefix="pike-demo-", ignore_cleanup_errors=True) as scratch:
        desk = Desk(Path(scratch))
        table = desk.adopt(match)
        try:
            yield desk, table
        finally:
            table.close()
