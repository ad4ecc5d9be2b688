"""Keeping random keys harmless: they start no program, and write and browse only in a scratch folder."""

import os
import random
import secrets
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from pike_tui.games.pike.lab import experiment
from pike_tui.services.printing import output

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.chmod": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2}
"""Audit events, each with how many of its arguments are paths."""
_PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile"}
_SHIPPED = [Path(__file__).resolve().parents[2], Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()]
_scratch: list[Path] = []


def _audit(event, arguments):
    """A refusal looks to the app like a folder that it has no right to."""
    if not _scratch:
        return
    paths, allowed = arguments[: _CHANGES.get(event, 0)], _scratch
    if event in _PROGRAMS:
        raise AssertionError(f"Random keys tried to start a program: {arguments[:2]}")
    if event == "open" and arguments[2] & _WRITING:
        paths = arguments[:1]
    elif event == "os.scandir":
        paths, allowed = arguments[:1], _scratch + _SHIPPED
    for path in paths:
        if not isinstance(path, int):
            real = Path(os.path.realpath(os.fsdecode(path or ".")))
            if not any(map(real.is_relative_to, allowed)):
                raise PermissionError(13, "Permission denied", path)


sys.addaudithook(_audit)


@contextmanager
def sandbox(folder, seed):
    """The app's own dice, names and ids come from `seed` too, so that a failure can be run again."""
    seeds, reseed, simulate = random.Random(seed), random.Random.seed, experiment.simulate
    (work := folder / "work").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(work)
        for name in ("HOME", "USERPROFILE"):
            patch.setenv(name, str(work))
        patch.setattr(tempfile, "tempdir", str(work))
        for name in ("open_file", "send_to_printer"):
            patch.setattr(output, name, lambda path: None)
        patch.setattr(output, "in_own_process", lambda job: job())
        patch.setattr(experiment, "simulate", lambda trial, matches, cores: simulate(trial, 1, 1))
        patch.setattr(random.Random, "seed", lambda self, a=None: reseed(self, seeds.random() if a is None else a))
        patch.setattr(secrets, "token_hex", lambda size: seeds.randbytes(size).hex())
        _scratch.append(folder.resolve())
        try:
            yield
        finally:
            _scratch.clear()
