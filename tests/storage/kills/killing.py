"""Killing pike at random moments. PIKE_KILLS=1000 makes it a long run."""

import multiprocessing
import os
import signal
import sys
from contextlib import contextmanager
from itertools import count

import pytest

from pike_tui.cli.main import run
from pike_tui.services.doctor import check_up
from pike_tui.services.user_data import UserData
from pike_tui.web import unattended

KILLS = int(os.environ.get("PIKE_KILLS", 0))

# Most of a command's life is Python starting. A fork of a process that has done so is as real, and far quicker.
_FORKS = multiprocessing.get_context("forkserver" if os.name == "posix" else None)
_FORKS.set_forkserver_preload([__name__, "pike_tui.cli.commands", "pike_tui.web.sharing", "tests.storage.club"])


def seeds(share, usually=2):
    """`share` is this test's part of a long run."""
    return pytest.mark.parametrize("seed", range(round(KILLS * share) if KILLS else usually))


def assert_sound(user_data):
    assert [(finding.path.name, finding.fault) for finding in check_up(user_data) if finding.fault] == []


def _run(folder, lines, output, fatal, delay):
    touches = count(1)

    def on_touch(event, args):
        writes = event in ("os.rename", "os.remove") or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR))
        if writes and str(args[0]).startswith(str(folder)) and next(touches) == fatal:
            # Nothing handles this signal, so the system ends the process just as it does on SIGKILL.
            signal.setitimer(signal.ITIMER_REAL, delay)

    os.dup2(output.fileno(), sys.stdout.fileno())
    unattended.BOT_PAUSE = 0
    sys.addaudithook(on_touch)
    for words in lines:
        if callable(words):
            words(UserData(folder))
        else:
            assert run([*map(str, words), "--data-dir", str(folder)]) == 0
    print(total := next(touches) - 1, flush=True)
    # One that has just finished waits for its signal.
    if 0 < fatal <= total:
        signal.pause()


@contextmanager
def doomed(folder, lines, fatal, random):
    """A process that runs these commands, or functions of a `UserData`, and what it prints.

    It dies up to 3 ms after the `fatal`th time that it writes, renames or removes a file in `folder`. Counting those,
    and not seconds, spreads the kills over the work however busy the machine is.
    """
    if os.name != "posix":
        pytest.skip("needs POSIX signals")
    reading, writing = _FORKS.Pipe(duplex=False)
    process = _FORKS.Process(target=_run, args=(folder, lines, writing, fatal, 10 ** random.uniform(-5, -2.5)))
    process.start()
    writing.close()
    with reading, os.fdopen(os.dup(reading.fileno())) as output:
        try:
            yield process, output
        finally:
            process.kill()
            process.join()


def touches(folder, lines, random):
    """Run the commands to their end. Returns how many moments there were to kill them at."""
    with doomed(folder, lines, 0, random) as (_, output):
        return int(output.read().split()[-1])


def kill(folder, lines, most, random):
    """`most` is what `touches` gave."""
    with doomed(folder, lines, random.randint(1, most), random) as (process, output):
        output.read()
        assert_killed(process)


def assert_killed(process):
    process.join(60)
    assert process.exitcode in (-signal.SIGALRM, -signal.SIGKILL)
