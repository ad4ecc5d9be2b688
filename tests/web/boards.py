"""A board with room round A1, which is at square 5, 5 and is about to move."""

from tests.ui.tracking import FACE_TO_FACE

_OUT_OF_THE_WAY = "".join(f"set A{n} at={5 * n},55\nset B{n} at={50 + 5 * n},0\n" for n in range(2, 6))
MOVING = FACE_TO_FACE + _OUT_OF_THE_WAY + "turn : 7 3\nphase movement\n"
