"""The site's file names. None comes from anything that a user typed, and all are in one folder."""

import re
from hashlib import sha256

from pike_tui.league.model import League, Season

HOME, FIXTURES, TEAMS, PILOTS = "index.html", "fixtures.html", "teams.html", "pilots.html"
HONOURS, SEASONS, STYLES = "honours.html", "seasons.html", "pike-site.css"
_NUMBERED = re.compile(r"(team|pilot|match)-[0-9a-f]{12}\.html|season-[0-9]{1,9}\.html")


def _address(kind: str, record_id: str) -> str:
    # An imported league's ids may be any text, and may differ only in case.
    return f"{kind}-{sha256(record_id.encode()).hexdigest()[:12]}.html"


def team_address(team: str) -> str:
    return _address("team", team)


def pilot_address(pilot: str) -> str:
    return _address("pilot", pilot)


def match_address(result: str) -> str:
    return _address("match", result)


def season_address(league: League, season: Season) -> str:
    return HOME if season is league.season else f"season-{season.number}.html"


def is_address(name: str) -> bool:
    """Whether a site could have a file of this name."""
    return name in (HOME, FIXTURES, TEAMS, PILOTS, HONOURS, SEASONS, STYLES) or bool(_NUMBERED.fullmatch(name))
