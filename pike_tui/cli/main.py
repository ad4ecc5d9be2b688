"""The `pike` command: its exit status, and its errors in plain words."""

import gc
import io
import os
import sys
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
    except BrokenPipeError:
        _drop_output()
        return 1
    except OSError as error:
        _drop_output()
        return _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}")
    except Exception as error:
        # Typer's usage errors have no public base class that lasts across its versions.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "pike")
        _fail(error.format_message())
        print(f"Try: {command} --help", file=sys.stderr)
        return 2
    return status


def _fail(message: str) -> int:
    from pike_tui.common.text import printable

    print(f"pike: {printable(message)}", file=sys.stderr)
    return 1


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain of the same fault."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def collect_garbage_seldom() -> None:
    """Imports and saved files make many objects and little garbage."""
    gc.set_threshold(200_000)


def main() -> None:
    collect_garbage_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it would be in a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")
    sys.exit(run(sys.argv[1:]))
