"""What sets the systems apart: the pairs that each learns from, and how it is told of the divergent ones."""

from dataclasses import dataclass
from typing import Literal

Selection = Literal["similar", "equivalent", "all"]
Marks = Literal["none", "token", "factors"]


@dataclass(frozen=True)
class System:
    pairs: Selection
    marks: Marks


SYSTEMS = {
    "laser": System("similar", "none"),
    "equivalents": System("equivalent", "none"),
    "div-agnostic": System("all", "none"),
    "div-tagged": System("all", "token"),
    "div-factorized": System("all", "factors"),
}
