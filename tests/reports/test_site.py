import re
from html.parser import HTMLParser
from itertools import pairwise

import pytest

from pike_tui.engine.figures import Figures
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import load_rules
from pike_tui.league.model import League, Season
from pike_tui.league.seasons import add_team
from pike_tui.reports.site.addresses import is_address, match_address, pilot_address, team_address
from pike_tui.services.demo import demo
from pike_tui.services.league.fielding import start_match
from pike_tui.services.printing.site import write_site
from pike_tui.services.user_data import UserData
from tests.games.arena.test_season import bout, pit
from tests.leagues import STYLES, new_league, pilot, play, team
from tests.sessions import play_line

AWKWARD = ['Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1", "AC/DC", "../../up", "CON", "<script>x</script>", "{{ 7*7 }}"]


class Read(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.targets, self.links, self.text, self._open = set(), [], [], "", None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.targets += [value for name, value in attrs if name in ("href", "src")]
        if tag == "a":
            assert self._open is None
            self._open = len(self.text)

    def handle_endtag(self, tag):
        if tag == "a":
            self.links.append((self.text[self._open :].strip(), self.targets[-1]))
            self._open = None

    def handle_data(self, data):
        self.text += data


def crawl(folder):
    """Every page that can be reached from the first, which must be every page that there is."""
    pages, waiting = {}, ["index.html"]
    while waiting:
        if (name := waiting.pop()) not in pages and name.endswith(".html"):
            pages[name] = Read(folder / name)
            assert [to for to in pages[name].targets if not is_address(to) or not (folder / to).is_file()] == []
            assert not pages[name].tags & {"script", "iframe", "img"}
            waiting += pages[name].targets
    assert set(pages) == {path.name for path in folder.glob("*.html")}
    return pages


@pytest.fixture
def written(tmp_path):
    def written(league):
        write_site(UserData(tmp_path / "data"), league, tmp_path / "site")
        return crawl(tmp_path / "site")

    return written


def test_the_sample_league_is_all_there_and_loads_nothing_from_elsewhere(tmp_path):
    with demo() as (user_data, league):
        sound, missing, damaged, *_ = (result for result in league.results if result.tracked)
        user_data.matches.file(missing.id).path.unlink()
        user_data.matches.file(damaged.id).path.write_text("{")
        write_site(user_data, league, tmp_path)
    pages = crawl(tmp_path)
    assert all(match_address(result.id) in pages for result in league.results if result.contested)
    assert all(pilot_address(one) in pages for each in league.teams.values() for one in each.pilots)
    assert "Key moments" in pages[match_address(sound.id)].text
    assert all("log is missing" in pages[match_address(result.id)].text for result in (missing, damaged))
    for part in sound.parts:
        wanted = {team_address(part.team), *(pilot_address(seat.pilot) for seat in part.line_up if seat.pilot)}
        assert wanted <= set(pages[match_address(sound.id)].targets)
    styles = (tmp_path / "pike-site.css").read_text(encoding="utf-8")
    assert not re.search(r"""@import|url\((?!["']?data:)""", styles)


def test_awkward_names_stay_text_and_choose_no_path(written, tmp_path):
    league = new_league()
    for name in AWKWARD:
        add_team(league, name, [Recruit(one, style) for one, style in zip(AWKWARD, STYLES, strict=False)])
    for home, away in pairwise(AWKWARD):
        play(league, home, away, home).note = "<script>note</script>"
    league.name = "</title><script>"
    league.results[0].id, league.results[1].id, league.results[2].id = "../../out", "abc", "ABC"
    pages = written(league)
    assert {(name, team_address(team(league, name))) for name in AWKWARD} <= set(pages["index.html"].links)
    assert "<script>note</script>" in pages[match_address("../../out")].text
    assert len({name.casefold() for name in pages if name.startswith("match")}) == len(AWKWARD) - 1
    assert {path.name for path in tmp_path.iterdir()} <= {"data", "site"}


def test_pilots_of_one_name_link_to_their_own_pages(written):
    league = new_league("Ants", "Bees")
    ant, bee = pilot(league, "Ants 1"), pilot(league, "Bees 1")
    league.pilot(ant).name = league.pilot(bee).name = "Ace"
    result = play(league, "Ants", "Bees", "Ants")
    result.parts[0].line_up[0].figures = Figures(dealt=5)
    pages = written(league)
    assert [to for text, to in pages[match_address(result.id)].links if text == "Ace"][-2:] == [
        pilot_address(ant),
        pilot_address(bee),
    ]
    assert {to for text, to in pages["honours.html"].links if text == "Ace"} == {pilot_address(ant)}


def test_two_meetings_on_one_day_link_to_their_own_reports(written):
    league = new_league("Ants", "Bees")
    first, second = (play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"dealt": 3}}) for _ in range(2))
    pages = written(league)
    for page in (team_address(team(league, "Ants")), pilot_address(pilot(league, "Ants 1"))):
        assert [to for text, to in pages[page].links if text == "W v Bees"] == [
            match_address(second.id),
            match_address(first.id),
        ]


def test_a_past_season_keeps_its_table_and_its_reports(written):
    league = new_league("Ants", "Bees")
    result = play(league, "Ants", "Bees", "Ants")
    league.seasons.append(Season(number=2, rules=0, teams=list(league.teams)))
    pages = written(league)
    assert match_address(result.id) in pages["season-1.html"].targets
    assert match_address(result.id) not in pages["fixtures.html"].targets


def test_a_deleted_team_loses_its_pages_and_a_renamed_one_keeps_them(written):
    league = new_league("Ants", "Bees", "Cats")
    play(league, "Ants", "Bees", "Ants")
    before, bees = written(league), league.teams[team(league, "Bees")]
    bees.shelf, league.teams[team(league, "Cats")].name = "deleted", "Lions"
    assert before.keys() - written(league).keys() == {team_address(bees.id), *map(pilot_address, bees.pilots)}


@pytest.mark.parametrize("game", ["pike", "arena"])
def test_a_league_with_no_teams_has_a_site(written, game):
    league = League(id="new", name="New", game=game, rulebooks=[load_rules(game)], seasons=[Season(number=1, rules=0)])
    assert "There are no teams yet." in written(league)["teams.html"].text


def test_an_arena_league_has_its_models_and_achievements(written):
    league, ants, _ = pit()
    bout(league, "First Blood")
    pages = written(league)
    assert ("Dame Carillon", pilot_address(league.teams[ants].founders[0])) in pages["pilots.html"].links
    assert "First Blood" in pages[match_address(league.results[0].id)].text
    assert "Memorial" not in pages["honours.html"].text


def test_a_tracked_bout_has_its_summary(tmp_path, written):
    (league, ants, bees), leagues = pit(), UserData(tmp_path / "data").leagues
    leagues.add(league)
    start = starting_state(league.rules, [Force("Ants", SAMPLES[:2]), Force("Bees", SAMPLES[4:6])])
    play_line(start_match(leagues, league.id, {"A": ants, "B": bees}, start), "concede A")
    league = leagues.read(league.id)
    text = written(league)[match_address(league.results[0].id)].text
    assert "Key moments" in text
    assert "not tracked" not in text
