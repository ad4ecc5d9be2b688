"""What players read before a match: style cards, briefings and line-ups."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace
from rich.table import Table
from rich.text import Text
from textual.content import Content

from pike_tui.games.pike.reference.wording import forces_text, technique, victory_text, with_counts
from pike_tui.games.pike.ruleset.shape import Rules, Style, spoken
from pike_tui.games.pike.setup import FieldedTeam
from pike_tui.ui.text import fit, lines
from pike_tui.ui.theme import side_colour

_ORIGINS = {"book": "from the book", "ruling": "book, with our rulings", "house": "house values"}
_FIGURES = ("move", "hits", "critical", "targeting", "prowess", "focus", "bravado")


def origin_label(rules: Rules, *paths: str) -> str:
    return _ORIGINS[rules.origin(*paths)]


def style_origin(rules: Rules, key: str) -> str:
    return origin_label(rules, f"styles.{key}", *(f"guns.{gun}" for gun in rules.styles[key].guns))


def armed(rules: Rules, weapons: Sequence[str] | None) -> Rules:
    """With each style's guns as they are for a side that may carry only `weapons`."""
    styles = {
        key: replace(style, guns=tuple(gun for gun in style.guns if weapons is None or gun in weapons))
        for key, style in rules.styles.items()
    }
    return replace(rules, styles=styles)


def _quiet(text: str, width: int) -> Content:
    return fit(Content.styled(text, "$quiet"), width)


def style_card(rules: Rules, style: Style) -> Content:
    def figure(name: str, *, last: bool = False) -> Content:
        value = f"{style.move} cm" if name == "move" else str(getattr(style, name))
        return _quiet(name.title(), 11 if last else 9) + fit(Content.styled(value, "bold"), 3 if last else 10)

    pairs = [("size", "targeting"), ("move", "prowess"), ("hits", "focus"), ("critical", "bravado")]
    rows = [Content.styled(style.about, "italic"), Content()] if style.about else []
    rows += [*(figure(left) + figure(right, last=True) for left, right in pairs), Content()]
    rows.append(Content.styled(f"{'Weapon':16}{'Damage':7}{'cm':7}Acc", "$quiet"))
    for kind in dict.fromkeys(style.guns):
        gun, name = rules.guns[kind], Content(with_counts(same for same in style.guns if same == kind))
        rows.append(fit(name, 15) + f" {gun.damage:6} {f'{gun.short}/{gun.maximum}':6} {gun.acc:+}")
    rows += [fit(Content(style.melee), 15) + f" {style.melee_damage:6} melee", Content()]
    return lines([*rows, _quiet("Technique", 11) + technique(style)])


def style_table(rules: Rules, chosen: str) -> Table:
    """Every style side by side."""
    table = Table("", "Size", box=None, header_style="dim", pad_edge=False)
    for name in _FIGURES:
        table.add_column(name.title(), justify="right")
    table.add_column("Guns")
    for key, style in rules.styles.items():
        cells = [f"{'>' if key == chosen else ' '} {style.title}", spoken(style.size)]
        cells += [*(str(getattr(style, name)) for name in _FIGURES), with_counts(style.guns)]
        table.add_row(*map(Text, cells), style="bold" if key == chosen else "")
    return table


def briefing(rules: Rules, key: str, turns: int) -> list[tuple[str, str]]:
    scenario = rules.scenarios[key]
    start = scenario.start
    if scenario.keep_away:
        origin = rules.origin(f"scenarios.{key}.keep-away")
        start += f" No attacker starts within {scenario.keep_away} cm of the vehicle ({origin})."
    parts = {
        "Forces": forces_text(rules, scenario),
        "Arena": scenario.arena,
        "Start": start.strip(),
        "Victory": victory_text(scenario, turns),
    }
    return [(heading, text) for heading, text in parts.items() if text]


def scenario_origin(rules: Rules, key: str) -> str:
    """Leaves out `keep-away` when it is off, so that an unused house value does not relabel a published scenario."""
    unused = "" if rules.scenarios[key].keep_away else f"scenarios.{key}.keep-away"
    return origin_label(rules, *(p for p in rules.origins if p.startswith(f"scenarios.{key}.") and p != unused))


def paragraphs(parts: Iterable[tuple[str, str]]) -> Content:
    return Content("\n\n").join(Content.assemble((heading, "bold $primary"), "  ", text) for heading, text in parts)


def team_title(letter: str, team: FieldedTeam) -> Content:
    return Content.styled(f"{team.marker} {team.name}".strip(), f"bold {side_colour(letter)}")


def styles_text(rules: Rules, team: FieldedTeam) -> str:
    styles: Sequence[Style] = [rules.styles[pilot.style] for pilot in team.pilots]
    return with_counts(style.short or style.title for style in styles).replace(" x ", " ")


def line_up(rules: Rules, letter: str, team: FieldedTeam) -> Content:
    rows = [team_title(letter, team)]
    for number, pilot in enumerate(team.pilots, 1):
        style = rules.styles[pilot.style]
        rows.append(
            _quiet(str(number), len(str(len(team.pilots))) + 1)
            + fit(Content(pilot.name), 14)
            + " "
            + _quiet(style.title, 10)
        )
    return lines(rows)


def pilot_choices(rules: Rules, sides: Mapping[str, FieldedTeam]) -> list[tuple[Content, str]]:
    """Every pilot's team, name and style, in columns, with the unit's id."""
    rows = [
        (team_title(letter, team), Content(f"{number} {pilot.name}"), rules.styles[pilot.style], f"{letter}{number}")
        for letter, team in sides.items()
        for number, pilot in enumerate(team.pilots, 1)
    ]
    teams = min(24, max((title.cell_length for title, *_ in rows), default=0))
    names = min(24, max((name.cell_length for _, name, *_ in rows), default=0))
    return [
        (Content.assemble(fit(title, teams), "  ", fit(name, names), "  ", (style.title, "$quiet")), unit)
        for title, name, style, unit in rows
    ]
