"""A long run, on POSIX: python -m tests.fuzz FIRST_SEED CASES [TARGET ...]"""

import signal
import sys
import traceback

from tests.fuzz.targets import TARGETS, accepted

PATIENCE = 10
"""Seconds of processor time after which a case counts as a hang."""


class Hang(BaseException):
    pass


def _give_up(*_):
    raise Hang


def main(first, cases, *names):
    signal.signal(signal.SIGVTALRM, _give_up)
    seen = set()
    for name in names or TARGETS:
        taken = faults = 0
        for seed in range(int(first), int(first) + int(cases)):
            signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
            try:
                taken += accepted(name, seed)
            except (Exception, Hang) as error:
                faults += 1
                frames = [f for f in traceback.extract_tb(error.__traceback__) if "pike_tui" in f.filename]
                frames = frames or traceback.extract_tb(error.__traceback__)
                places = [f"{'/'.join(f.filename.split('/')[-2:])}:{f.lineno}" for f in frames[:-4:-1]]
                if (places[0], type(error)) not in seen:
                    seen.add((places[0], type(error)))
                    print(f"{name} {seed}: {error!r:.200} at {' < '.join(places)}", flush=True)
        print(f"{name}: {cases} cases, {taken} accepted, {faults} faults", flush=True)
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
