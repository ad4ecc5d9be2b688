import pytest

from tests.cli.test_leagues import pike  # noqa: F401 - a fixture


@pytest.fixture
def run(request):
    return request.getfixturevalue("pike")


def prose(text):
    return " ".join(text.split())


def test_a_summary_says_what_the_result_did_to_the_table(run):
    run("result Club Ants Cats --draw")
    run("result Club Bees Ants --forfeit Ants")
    run("result Club Cats Bees --winner Cats")
    text = prose(run("report Club --match last"))
    # Ants and Cats were level on everything but their names.
    assert "Cats won." in text
    assert "Cats climb from 3rd to 1st, on 4 points. Bees drop from 1st to 2nd, on 3 points." in text
    forfeit = next(line for line in run("report Club --list").splitlines() if "Bees v Ants" in line)
    assert "Bees won by forfeit." in run(f"report Club --match {forfeit.split()[0]}")


def test_a_tracked_match_has_its_log_on_request(run):
    assert "Ants are 1st, on 3 points." in prose(run("play match.pike --league Club"))
    assert "Full log" not in run("report Club --match last")
    assert "a miss" in prose(run("report Club --match last --log"))


def test_two_meetings_on_one_day_get_two_files_in_the_folder(run, tmp_path):
    (tmp_path / "out").mkdir()
    for _ in range(2):
        run("result Club Ants AC/DC --guest AC/DC --draw --date 2026-03-31")
        run("report Club --match last -o out")
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["ants-v-ac-dc-2026-03-31-2.pdf", "ants-v-ac-dc-2026-03-31.pdf"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("report Club", "Season 1 report"),
        ("report Club --sheet Ants", "Match sheet"),
        ("report Club --damage Ants --blank", "Blank damage sheets"),
        ("report Club --cards", "Style cards"),
        ("report Club --reference", "Quick reference"),
        ("rules show", "Walls and gangways"),
    ],
)
def test_each_document_goes_to_the_file_named(run, tmp_path, command, words):
    run("league schedule Club")
    assert run(f"{command} -o page.html") == ""
    assert words in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--match last", "no match to report yet"),
        ("--match zz", 'no match "zz"'),
        ("--season 2", "no season 2"),
        ("--sheet Ants", "no fixture left"),
        ("--cards --reference", "only one of"),
        ("--log", "needs --match"),
        ("-o table.doc", "must end in"),
        ("-o nowhere/table.pdf", "no folder"),
    ],
)
def test_a_bad_request_names_its_cause(run, options, words):
    run(f"report Club {options}", fails=True)
    assert words in run.err


def test_a_bad_file_name_records_nothing(run):
    run("play match.pike --league Club -o summary.doc", fails=True)
    assert "None has been played" in run("report Club --list")


def test_the_site_is_written_and_then_updated(run, tmp_path):
    # Six in the menu, three teams and their fifteen pilots.
    assert "24 pages" in run("site Club -o web/club")
    assert "nothing new" in run("site Club -o web/club")
    run("result Club Cats Bees --winner Cats")
    assert "25 pages" in run("site Club -o web/club")
    assert "Cats won" in (tmp_path / "web/club/index.html").read_text(encoding="utf-8")
