"""Text being typed inside a drawn line. Textual's Input needs a place of its own in the layout."""

from textual.content import Content

LONGEST = 500


class Typing:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)

    def insert(self, text: str) -> None:
        text = "".join(c if c.isprintable() else " " for c in text)[: max(0, LONGEST - len(self.text))]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> bool:
        """`key` is a character, or the name of a key that has none."""
        text, at = self.text, self.cursor
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": len(text), "ctrl+e": len(text)}
        word = text[:at].rstrip().rfind(" ") + 1
        cuts = {"backspace": (max(0, at - 1), at), "delete": (at, at + 1), "ctrl+u": (0, at), "ctrl+w": (word, at)}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.cursor = max(0, min(moves[key], len(text)))
        elif key in cuts:
            self.cursor, end = cuts[key]
            self.text = text[: self.cursor] + text[end:]
        else:
            return False
        return True

    def drawn(self, least: int, most: int) -> Content:
        """A field of `least` to `most` cells, scrolled to its cursor."""
        first = 0
        while first < self.cursor and Content(self.text[first : self.cursor]).cell_length > most - 3:
            first += 1
        at = self.cursor - first + 1
        field = Content(f" {self.text[first:]} ").stylize("reverse", at, at + 1)
        width = max(1, min(most, max(least, field.cell_length)))
        return field.truncate(width, pad=True).stylize_before("bold $foreground on $panel")
