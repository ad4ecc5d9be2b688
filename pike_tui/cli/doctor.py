"""`pike doctor`."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import shell_word
from pike_tui.common.text import counted, listed, printable, unknown
from pike_tui.ui.command_line.options import DataDir, chosen_folder

if TYPE_CHECKING:
    from pike_tui.services.doctor import Finding
    from pike_tui.services.user_data import UserData


def doctor(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="LEAGUE", help="Only this league and its matches.")] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Restore each damaged file from its latest sound backup.")
    ] = False,
    mend: Annotated[
        bool, typer.Option("--mend", help="Record matches that their league lacks, and take in conflicted copies.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Check the saved data, and offer the backups."""
    from pike_tui.services.doctor import check_up, verdict
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.command_line.progress import showing_progress

    user_data = UserData(chosen_folder(context, data_dir))

    def check() -> list["Finding"]:
        with showing_progress():
            findings = list(check_up(user_data))
        return findings if name is None else _of_league(user_data, findings, name)

    findings, treated = check(), set()
    # Putting one thing right can bring another to light, such as a match that a restored league lacks.
    while fresh := [f for f in findings if not f.sound and (f.path, f.fault, f.concern) not in treated]:
        treated |= {(f.path, f.fault, f.concern) for f in fresh}
        put_right = [_treat(user_data, finding, restore=restore, mend=mend) for finding in fresh]
        if any(put_right):
            findings = check()
    left = [finding for finding in findings if not finding.sound]
    kinds = Counter(finding.kind for finding in findings if not finding.copy_of)
    checked = [counted(kinds["league"], "league"), counted(kinds["match"], "match", "matches")]
    checked += [f"the {kind}" for kind in ("cards", "settings") if kind in kinds]
    print(printable(f"Checked {listed(checked)} in {user_data.folder}: {verdict(left)}."))
    if not restore and any(finding.backups and not finding.too_new for finding in left):
        print("Add --restore to take the latest backups, or choose one in the app, under Doctor. Nothing is deleted.")
    if not mend and any(finding.concern and not finding.to_merge for finding in left):
        print("Add --mend to record the matches and take in the copies. Nothing is deleted.")
    raise typer.Exit(1 if left else 0)


def _of_league(user_data: "UserData", findings: list["Finding"], name: str) -> list["Finding"]:
    from contextlib import suppress

    from pike_tui.common.names import same_name

    leagues = {f.league: f.contents.name if f.contents else f.league for f in findings if f.kind == "league"}
    wanted = {key for key, called in leagues.items() if same_name(called, name) or key == name}
    # If no name matches, the user may mean a league too damaged for its name to be read.
    wanted = wanted or {f.league for f in findings if f.kind == "league" and not f.contents}
    if not wanted:
        raise PikeError(unknown("league", name, leagues.values()))
    played: set[str] = set()
    for league_id in wanted:
        with suppress(PikeError):
            played |= {result.id for result in user_data.leagues.read(league_id).results}
    return [finding for finding in findings if finding.league in wanted or finding.path.stem in played]


def _treat(user_data: "UserData", finding: "Finding", *, restore: bool, mend: bool) -> bool:
    """Say what is wrong with a file. Returns whether it has been put right."""
    from pike_tui.services import doctor
    from pike_tui.ui.command_line.progress import showing_progress

    def say(line: str) -> None:
        print(f"  {printable(line)}")

    def tried(repair: Callable[[], str]) -> bool:
        try:
            with showing_progress():
                said = repair()
        except PikeError as error:
            say(str(error))
            return False
        say(said)
        return True

    print(printable(f"{finding.title}: {finding.fault or finding.concern}"))
    say(str(finding.path))
    if finding.to_merge:
        print(f"  Merge it with: pike league import {shell_word(finding.path)} --merge")
    elif finding.concern:
        return mend and tried(lambda: doctor.mend(user_data, finding))
    elif finding.too_new:
        say("A newer pike will open it.")
    elif not finding.backups:
        say("It has no sound backup. Mend it by hand, or set it aside in the app, under Doctor.")
    elif restore:
        return tried(lambda: doctor.restore(user_data, finding, finding.backups[0]))
    else:
        for backup in finding.backups:
            say(f"Backup of {backup}")
    return False
