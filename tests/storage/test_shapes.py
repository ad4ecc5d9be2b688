"""The stored keys are the format. To rename a field in the code, keep its key with `field(name="old")`."""

from msgspec import inspect

from pike_tui.games.catalogue import GAMES, game_called
from pike_tui.league import model
from pike_tui.storage import cards, matches, preferences, sharing, written_folder
from pike_tui.storage.matches import MatchInfo
from pike_tui.storage.shapes import league as stored
from pike_tui.storage.shapes.journal import StoredRevision
from pike_tui.storage.shapes.tables import league_tables
from tests.leagues import new_league


def structs(*kinds):
    """Every struct that can be reached from these types, by its name."""
    found, waiting = {}, list(inspect.multi_type_info(kinds))
    while waiting:
        info = waiting.pop()
        if isinstance(info, inspect.StructType):
            found[getattr(info.cls, "__origin__", info.cls).__name__] = info
            waiting += [field.type for field in info.fields]
        else:
            waiting += [getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name)]
            waiting += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    return found


def keys(*kinds):
    """Brackets mark a struct that is stored as an array, where the order is the format."""
    found = {}
    for name, info in structs(*kinds).items():
        names = " ".join(filter(None, [info.tag, *(field.encode_name for field in info.fields)]))
        found[name] = f"[{names}]" if info.array_like else names
    return found


def test_every_field_of_the_model_is_stored_and_every_choice_too():
    def fields(league):
        return {
            name: {field.name: getattr(field.type, "values", None) for field in info.fields}
            for name, info in structs(league).items()
        }

    assert fields(model.League) == fields(stored.League), "storage/shapes/league.py must follow the model"


def test_the_keys_of_a_league():
    assert keys(stored.League) == {
        "Adjustment": "id team points reason",
        "Appearance": "pilot name kind figures fate wear",
        "Figures": "dealt taken knock_outs criticals shots hits falls falls_survived",
        "FinalStanding": "by_name win draw withdrawn deleted awards results",
        "Fixture": "id round home away scenario stage postponed due",
        "Injury": "roll misses loses attribute",
        "League": "id name game rulebooks seasons teams results archived personal accepted lineage",
        "Lineage": "edits order aliases",
        "Part": "team line_up forfeited conceded honours injuries advances repairs rookies settled defaulted",
        "Pilot": "id name kind card shelf",
        "Repair": "hits refills guns criticals",
        "Result": "id kind season rules played follows parts winner fixture scenario how tracked bot_play friendly "
        "void chosen_mvp note",
        "Season": "number rules teams withdrawn legs fixtures seeds play_offs round_dates adjustments final",
        "Supply": "[kind ammo full lost]",
        "Team": "id name marker player bot former_names founders pilots shelf",
        "Wear": "[hits max_hits guns criticals]",
    }


def test_the_keys_of_a_match():
    assert keys(MatchInfo, StoredRevision) == {
        "Action": "verb words rolls force",
        "Amendment": "start actions asking_again gives_up forgotten forgotten_by",
        "Changed": "[set subject to]",
        "Deed": "[deed kind by to amount detail]",
        "Dice": "[count sides plus]",
        "Draft": "action asking_again app_rolls assumes bot why",
        "LeagueLink": "league season rules teams pilots fixture friendly bot_play recorded earlier_endings",
        "Luck": "[luck by percentile]",
        "MatchInfo": "id started app_dice draft amendment league bots",
        "Note": "[note text tone]",
        "Rolled": "[dice pips faces]",
        "StoredEntry": "action was events",
        "StoredRevision": "label keep entries",
    }


def test_the_keys_of_the_state_in_pike():
    assert keys(game_called("pike").state_type) == {
        "State": "sides units turn result scenario turns route layout on_board phase order go passed engagements",
        "Layout": "wide deep seed pieces stations starts route objects",
        "Area": "[x y wide deep]",
        "Piece": "[kind area]",
        "Verdict": "winner how",
        "Unit": "id side name kind style size hits max_hits move critical targeting prowess focus bravado guns "
        "criticals effects roof stands_on killed destroyed withdrawn arrives holograms loaded shown driven at "
        "facing displaced showing option moved walked closed_in drove in_station shot_at struck",
        "Gun": "[kind ammo lost fired]",
        "Side": "id name marker conceded station initiative",
    }


def test_the_keys_of_the_state_in_arena():
    assert keys(game_called("arena").state_type) == {
        "Ability": "name trigger weapon effects text",
        "Card": "name kind title faction points spd strength mat rat defence arm focus thr base boxes grid spiral"
        " fists serpentine vector weapons spells abilities",
        "Effect": "what amount only",
        "Spell": "name cost range aoe pow offensive animus duration target effects critical text",
        "Continuous": "[name by rounds]",
        "Model": "id side name card hits marks gaps pool prone stationary stationary_round effects spells feats "
        "last_hurt_by_leaching to_reave locks done allocated leached bonus frenzied",
        "Lock": "[place by]",
        "Side": "id name marker conceded allowance achievements denied points_due",
        "InPlay": "[name changes until by upkeep animus area unpaid]",
        "State": "sides units turn result turns first phase hazards rolled_for_hazards",
        "Verdict": "winner how",
        "Weapon": "name reach pow arm cost effect range rof aoe thrown weapon_master shield critical",
    }


def test_the_tables_of_a_league():
    tables = league_tables(new_league("Ants"))
    assert " ".join(tables) == "league rulebooks seasons teams pilots fixtures adjustments results machines lineage"
    machine = tables["machines"][0]
    assert " ".join(machine) == "id team seat pilot kind structure max_structure guns criticals"
    assert " ".join(machine["guns"][0]) == "kind ammunition max_ammunition lost"


def test_the_keys_of_the_other_files():
    """The keys of the rules, which leagues and matches hold too, are in tests/contract."""
    kinds = cards._Rows, preferences._Stored, sharing.Shared, written_folder._Manifest, matches._Saved
    teams = [game_called(name).team_storage.team_type for name in GAMES]
    listed_above = keys(StoredRevision, game_called("arena").state_type)
    assert {name: found for name, found in keys(*kinds, *teams).items() if name not in listed_above} == {
        "_Saved": "game info rules start revisions undone",
        "_Rows": "cards",
        "_Row": "kind name words source edited whole",
        "_Stored": "theme app_dice paper my_team quick_at_table quick_bot real_dice_with_bots site_folders",
        "MyTeam": "league team",
        "FieldedTeam": "name pilots marker",
        "FieldedPilot": "name style",
        "Force": "name cards marker",
        "Shared": "secrets host port on",
        "_Manifest": "files",
    }
    assert [game.teams_field for game in GAMES.values()] == ["teams", "arena_teams"]
