"""The ranges of the numbers in a save. Play reaches none of these bounds, so they refuse only a damaged file."""

from typing import Annotated

from msgspec import Meta

Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Tally = Annotated[int, Meta(ge=0, le=10**9)]
Hits = Annotated[int, Meta(ge=0, le=9999)]
MostHits = Annotated[int, Meta(ge=1, le=9999)]
Stock = Annotated[int, Meta(ge=0, le=99)]
