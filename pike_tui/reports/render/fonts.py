"""Where the typeface is. Barlow comes from two packages, under the SIL Open Font License."""

from importlib.resources import files
from pathlib import Path

TEXT_FONTS, CONDENSED_FONTS = (
    Path(str(files(package) / "files")) for package in ("fontpkg_barlow", "fontpkg_barlow_condensed")
)
