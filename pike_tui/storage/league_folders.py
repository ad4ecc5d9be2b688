"""Where a league's file is while it is out of play. Launch asks, without importing all that a league is."""

from pathlib import Path

from pike_tui.storage.ours import our_files

DELETED, INCOMING = "deleted", "incoming"


def is_out_of_play(leagues: Path, league_id: str) -> bool:
    return any(path.stem == league_id for folder in (DELETED, INCOMING) for path in our_files(leagues / folder))
