"""Errors whose text is written for players."""


class PikeError(Exception):
    """Something that a user can put right. Front ends show the text and no traceback."""


class Refused(PikeError):
    """The rules do not allow an action. Unless it is `firm`, the players may overrule that."""

    def __init__(self, reason: str, *, firm: bool = True) -> None:
        super().__init__(reason)
        self.firm = firm
