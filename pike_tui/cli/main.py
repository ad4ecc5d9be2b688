"""The `pike` command: its exit status, and its errors in plain words."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from pike_tui.cli import screens
from pike_tui.common.errors import PikeError


def _dispatch(words: list[str]) -> int:
    # Typer takes about a third as long to import as Textual does to start, so the ways into the app go round it.
    match ["--completing"] if "_PIKE_COMPLETE" in os.environ else words:
        case []:
            return screens.open_app(None)
        case ["--data-dir", folder]:
            return screens.open_app(Path(folder))
        case ["demo"]:
            return screens.open_demo()
    from pike_tui.cli.commands import dispatch

    return dispatch(words)


def run(words: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except PikeError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if _reader_has_gone(error):
            return 1
        return _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}")
    except Exception as error:
        # Typer's usage errors have no public base class that lasts across its versions.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "pike")
        _fail(error.format_message())
        _complain(f"Try: {command} --help")
        return 2
    return status


def _fail(message: str) -> int:
    from pike_tui.common.text import printable

    _complain(f"pike: {printable(message)}")
    return 1


def _complain(line: str) -> None:
    with suppress(OSError):
        print(line, file=sys.stderr)


def _reader_has_gone(error: OSError) -> bool:
    # Windows calls a write to a closed pipe an invalid argument.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _prepare_streams() -> None:
    """A closed stream becomes the null device. Otherwise the next file to be opened, a save, would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = Path(os.devnull).open(mode)  # noqa: SIM115 - it stays open until pike exits
            setattr(sys, name, null)
            setattr(sys, f"__{name}__", null)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected on Windows, it would be in a code page that lacks most letters.
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")


def _drop_what_cannot_be_written() -> None:
    """Python flushes once more as it exits, and would complain of a broken pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def collect_garbage_seldom() -> None:
    """Imports and saved files make many objects and little garbage."""
    gc.set_threshold(200_000)


def main() -> None:
    collect_garbage_seldom()
    _prepare_streams()
    status = run(sys.argv[1:])
    _drop_what_cannot_be_written()
    sys.exit(status)
