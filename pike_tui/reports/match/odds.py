"""An attack's odds, as text with a histogram and as data."""

from fractions import Fraction

from pike_tui.engine.odds.calculator import percent
from pike_tui.engine.odds.forecast import Odds

_BAR = 50


def odds_data(odds: Odds) -> dict[str, object]:
    return {
        "hit": str(odds.hit),
        "critical": str(odds.critical),
        "mean_damage": str(odds.mean_damage),
        "out": str(odds.out),
        "falls": str(odds.falls),
        "moved": str(odds.moved),
        "distribution": {str(amount): str(chance) for amount, chance in odds.damage.items()},
        "attacker": {"mean_damage": str(odds.own_mean_damage), "out": str(odds.own_out), "falls": str(odds.own_falls)},
    }


def odds_text(odds: Odds, attacker: str, target: str, assuming: str) -> str:
    def chance(title: str, value: Fraction) -> str:
        return f"  {title:<12}{percent(value):>5}  {value}"

    def mean(value: Fraction) -> str:
        return f"  {'Mean damage':<12}{float(value):5.1f}  {value}"

    def if_any(title: str, value: Fraction) -> list[str]:
        return [chance(title, value)] if value else []

    lines = [f"{attacker} against {target}", *([f"Assuming {assuming}"] if assuming else []), "", f"To {target}"]
    lines += [chance("Hit", odds.hit), chance("Critical", odds.critical), chance("Out", odds.out)]
    lines += [*if_any("Falls", odds.falls), *if_any("Moved", odds.moved), mean(odds.mean_damage), ""]
    if odds.own_blows:
        lines += [f"To {attacker}", chance("Out", odds.own_out), *if_any("Falls", odds.own_falls)]
        lines += [mean(odds.own_mean_damage), ""]
    return "\n".join([*lines, "Damage", *_histogram(odds.damage)]) + "\n"


def _histogram(damage: dict[int, Fraction]) -> list[str]:
    """Scaled to the likeliest damage. A miss is often far likelier, so its bar is cut short and ends in `>`."""
    tallest = max((chance for amount, chance in damage.items() if amount), default=Fraction(1))

    def bar(chance: Fraction) -> str:
        if chance > tallest:
            return "#" * _BAR + ">"
        return "#" * round(_BAR * chance / tallest) or "."

    def share(chance: Fraction) -> str:
        return "<0.1%" if chance < Fraction(1, 1000) else f"{float(chance):.1%}"

    return [f"{amount:4} {share(chance):>6}  {bar(chance)}" for amount, chance in damage.items()]
