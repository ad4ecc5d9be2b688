"""Each target spoils one kind of input, hands it to pike, and uses whatever pike accepts.

A target may raise `PikeError`. Any other exception is a fault.
"""

import csv
import io
import json
import tomllib
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import openpyxl
import tomli_w

from pike_tui.common.errors import PikeError
from pike_tui.engine.dice import Dice, dice
from pike_tui.engine.notation.typed_dice import is_complete, read_typed
from pike_tui.engine.rulesets.ruleset import as_table, built_in
from pike_tui.games.arena.campaign import recruit_of
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.setup import FieldedTeam, Setup, starting_state
from pike_tui.services.cards import Library
from pike_tui.services.exchange import rosters, transfer
from pike_tui.services.play import commands
from pike_tui.services.play.odds import weigh_script
from pike_tui.services.play.scripts import play_file
from pike_tui.services.printing import printouts
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchFile, MatchInfo
from pike_tui.ui.keys.keys_file import read_keymap, usual_keys
from tests.fuzz import boards, merges, phones, uses
from tests.fuzz.samples import EXAMPLES, GAMES, as_toml, edited, must_work, rules_of, saved, seeded_ids, written
from tests.fuzz.spoil import DICE, spoil_bytes, spoil_text, spoil_tree, spoil_xml
from tests.home_made import EXAMPLE
from tests.random_play import play_randomly
from tests.sessions import play_line, send


def notation(random, folder):
    text = spoil_text(random.choice(sorted(EXAMPLES.glob("*/*.pike"))).read_text("utf-8"), random)
    with suppress(PikeError):
        weigh_script(text.rpartition(":")[0], folder)
    uses.use_match(play_file(written(folder / "match.pike", text, random)).match, random)


def typed_dice(random, folder):
    wanted = Dice(random.choice([1, 2, 3, 20, 180]), random.choice([2, 6, 10, 12, 100]))
    keys = random.choice(["1", "12", "0123456789", "0123456789 ,+=²٣x"])
    text = "".join(random.choices(keys, k=random.choice([1, 2, wanted.count, wanted.count * 3 // 2, 5000])))
    with suppress(PikeError):
        assert dice(spoil_text(random.choice(DICE), random)).roll(random).total >= 0
    is_complete(text, wanted)
    if rolled := read_typed(text, wanted, faces_matter=random.random() < 0.3):
        assert wanted.count <= rolled.pips <= wanted.count * wanted.sides


@cache
def _ruleset_samples():
    texts = [path.read_text("utf-8") for path in built_in().values()]
    texts += [EXAMPLE, 'extends = "house.toml"\nremove = ["guns.smg", "season.injuries"]']
    tables = [{key: value for key, value in as_table(rules_of(game)).items() if key != "origins"} for game in GAMES]
    return texts, [*tables, *map(tomllib.loads, texts[:3])]


def ruleset(random, folder):
    texts, tables = _ruleset_samples()
    if random.random() < 0.2:
        text = spoil_text(random.choice(texts), random)
    else:
        text = tomli_w.dumps(as_toml(spoil_tree(random.choice(tables), random)))
    rules = load_rules(str(written(folder / "house.toml", text, random)))
    with must_work():
        match = uses.use_rules(rules, random)
        (file := MatchFile(folder / "match.json")).save(match, MatchInfo())
        file.release()
        assert file.load()[0].states == match.states


def _workbook(rows, random):
    book, sound, spoilt = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(sound)
    with zipfile.ZipFile(sound) as source, zipfile.ZipFile(spoilt, "w") as target:
        chosen = random.choice([*source.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in source.namelist():
            text = source.read(name).decode().replace("><", ">\n<")
            target.writestr(zipfile.ZipInfo(name), spoil_text(text, random) if name == chosen else text)
    return spoilt.getvalue()


def roster(random, folder):
    rules = rules_of(random.choice(GAMES))
    data, league = rosters.rosters_data(uses.new_league(rules, random)), uses.new_league(rules, random)
    rows = [data.columns, *((f"New {team}", *rest) for team, *rest in data.rows)]
    form = random.choice([",", "\t", ";", "json", "json", "xlsx"])
    if form == "xlsx":
        content = _workbook(rows, random)
    elif form == "json":
        tree = random.choice([list(map(list, rows)), [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]])
        content = random.choice([json.dumps(spoil_tree(tree, random)), spoil_text(json.dumps(tree), random)]).encode()
    else:
        csv.writer(text := io.StringIO(), delimiter=form).writerows(rows)
        content = spoil_text(text.getvalue(), random).encode()
    (folder / "roster").write_bytes(spoil_bytes(content, random))
    rosters.add_entries(league, rosters.plan_import(league, folder / "roster", folder))
    user_data = UserData(folder)
    user_data.leagues.add(league)
    uses.read_all(printouts.for_team(user_data.leagues.read(league.id), list(league.teams)[-1]))


def _use_cards(user_data, random):
    cards = Library(user_data.folder, CARDS).cards()
    teams = [[recruit_of(card)] for card in cards if card.caster and card not in SAMPLES]
    teams += [[recruit_of(one), recruit_of(two)] for one in cards if one.caster for two in uses.followers(one, cards)]
    match = uses.new_match(rules_of("arena"), random, random.choices(teams[:8], k=2))
    uses.play_on(match, random)
    uses.look_at(match)


def whac(random, folder):
    user_data, text = UserData(folder), spoil_text((EXAMPLES / "invented.whac").read_text("utf-8"), random)
    added = Library(user_data.folder, CARDS).import_file(written(folder / "cards.whac", text, random)).added
    with must_work():
        assert len(Library(user_data.folder, CARDS).cards()) == len(SAMPLES) + added
    _use_cards(user_data, random)


def spell_cards(random, folder):
    user_data, text = UserData(folder), (EXAMPLES / "invented-rules.whac").read_text("utf-8")
    text = spoil_xml(text, ("spell", "animus", "capacity", "feat"), random)
    library = Library(user_data.folder, CARDS)
    library.import_file(written(folder / "cards.whac", text, random))
    with must_work():
        cards = [card for card in library.cards() if card not in SAMPLES]
        teams = [[one, *uses.followers(one, cards)[:1]] for one in cards if one.caster] or [[SAMPLES[0]]]
        match = uses.new_match(rules_of("arena"), random, [list(map(recruit_of, random.choice(teams))) for _ in "AB"])
        play_randomly(match, random, uses.WEIGHTS | {"cast": 12}, tries=80, forced=0.3)
        uses.look_at(match)
        uses.save_and_replay(match, "arena", folder)


def cards_file(random, folder):
    user_data = edited(folder, "cards.json", random)
    _use_cards(user_data, random)
    Library(user_data.folder, CARDS).import_file(EXAMPLES / "invented.whac")


def preferences_file(random, folder):
    user_data = edited(folder, "preferences.json", random)
    for team in user_data.preferences.read().teams["pike"]:
        starting_state(rules_of("pike"), Setup("skirmish", (team, team)))
    user_data.preferences.update(lambda kept: kept.keep_team("pike", FieldedTeam("Bees")))


def keys_file(random, folder):
    tables = random.sample(sorted(usual_keys().items()), 2)
    text = tomli_w.dumps({section: {name: " ".join(keys) for name, keys in names.items()} for section, names in tables})
    read_keymap(written(folder / "keys.toml", spoil_text(text, random), random))


def _use_saved_match(user_data, match_id, random):
    session = user_data.open_match(match_id)
    try:
        session.forecast()
        uses.read_all(printouts.for_session(user_data, session))
        uses.use_match(session.match, random)
        send(session, commands.Cancel())
        play_line(session, "set match winner=A")
    finally:
        session.close()
    with must_work():
        user_data.matches.file(match_id).load()
        assert all(entry.league for entry in user_data.leagues.listed())


def match_file(random, folder):
    user_data = edited(folder, "matches/going-on.json", random)
    with must_work():
        assert len(list(user_data.saved_matches())) == 1
        transfer.export_league(user_data.leagues, "club", folder / "again")
    _use_saved_match(user_data, "going-on", random)


def league_file(random, folder):
    user_data = edited(folder, "leagues/club.json", random)
    with user_data.leagues.change("club") as league, must_work():
        uses.use_league(user_data, league, random)
    with must_work():
        transfer.export_league(user_data.leagues, "club", folder / "again")


def exported_league(random, folder):
    tree = json.loads(saved(random.choice(GAMES))["export"])
    del tree["key-order"]
    user_data, text = UserData(folder / "data"), json.dumps(spoil_tree(tree, random))
    league = transfer.import_league(user_data.leagues, written(folder / "export", text, random)).league
    with must_work():
        uses.use_league(user_data, user_data.leagues.read(league.id), random)
    for going in user_data.under_way(league.id):
        _use_saved_match(user_data, going.id, random)
    with must_work():
        transfer.import_league(user_data.leagues, folder / "export", replace=True)
    assert {path.name for path in folder.iterdir()} == {"data", "export"}


TARGETS = {
    target.__name__: target
    for target in (
        *(notation, typed_dice, ruleset, roster, whac),
        *(cards_file, preferences_file, keys_file, match_file, league_file, exported_league),
        *(boards.board_script, boards.layout_file, boards.scenario_file, boards.board_match_file),
        *(spell_cards, merges.result_file, merges.other_copy, phones.sharing_file, phones.request),
    )
}


def accepted(name, seed):
    """Run one case. Returns whether pike took the input."""
    with TemporaryDirectory() as scratch, seeded_ids(seed):
        try:
            TARGETS[name](Random(f"{name} {seed}"), Path(scratch))
        except PikeError:
            return False
    return True
