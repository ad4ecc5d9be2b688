"""Where lines of text break, on screen and in text files."""

from rich.cells import cell_len, set_cell_size


def line_slices(text: str, width: int, hang: int = 0, *, fill: bool = False) -> list[slice]:
    """Which part of `text` goes on each line. Lines after the first leave `hang` cells for an indent.

    A line ends at a space. Failing that it ends after a hyphen, and failing that at the edge. With `fill`, a word
    that would leave its line no more than a third full is cut at the edge too, whatever hyphens it has.
    """
    slices, start, indent = [], 0, 0
    while cell_len(rest := text[start:]) > width - indent:
        fits = len(set_cell_size(rest, width - indent).rstrip()) or 1
        end = rest.rfind(" ", 0, fits + 1)
        if fill and indent + end <= width // 3:
            end = fits
        elif end < 0:
            end = rest.rfind("-", 0, fits) + 1 or fits
        slices.append(slice(start, start + end))
        start, indent = len(text) - len(rest[end:].lstrip()), hang
    return [*slices, slice(start, len(text))]
