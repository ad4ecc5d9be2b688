"""The site's pages as HTML, with the style sheet that they share."""

from importlib.resources import files

from pike_tui.common.progress import watched
from pike_tui.reports.render.html import environment, stylesheet
from pike_tui.reports.rules.reference import credit
from pike_tui.reports.site.addresses import HOME, STYLES
from pike_tui.reports.site.pages import Site


def _template(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def site_files(site: Site) -> dict[str, bytes]:
    """By name."""
    shared = {"league": site.league.name, "menu": site.menu, "credit": credit(site.league.rules)}
    template = environment().from_string(_template("page.html"), {**shared, "home": HOME, "styles": STYLES})
    made = {
        address: template.render(page=build(), address=address).encode()
        for address, build in watched("Making the pages", site.pages().items())
    }
    return made | {STYLES: (stylesheet() + _template("site.css")).encode()}
