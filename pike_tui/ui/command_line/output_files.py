"""The file, folder or stream that `-o` names."""

import sys
from pathlib import Path

from pike_tui.common.shells import typed_path
from pike_tui.common.text import on_one_line


def stream_named(output: str) -> Path | None:
    """The path, if it is something like /dev/stdout or a pipe."""
    from pike_tui.storage.outputs import is_stream

    path = typed_path(output)
    return path if is_stream(path) else None


def output_path(output: str, stem: str, suffix: str) -> Path:
    """A folder gets a file named after `stem`, and a name with no extension gets `suffix`. A stream stays as is."""
    from pike_tui.services.exchange.exports import destination, unused_file_name

    if stream := stream_named(output):
        return stream
    # A name that the user did not choose never replaces a file.
    folder = destination(output, Path(), f"unnamed{suffix}").parent
    return destination(output, Path(), unused_file_name(stem, suffix, folder))


def say_written(path: Path) -> None:
    from pike_tui.storage.outputs import is_stream

    if not is_stream(path):
        print(f"pike: wrote {on_one_line(str(path))}", file=sys.stderr)
