"""Reads what `errata diverge make` writes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..corpus.parallel_text import read_lines
from ..corpus.tagged_lines import check_version, side_of, tags_of
from ..refusal import Refusal
from .reading import Pair


@dataclass(frozen=True)
class Labelled:
    pair: Pair
    divergent: bool
    # By side, then word: whether it is DIV.
    tags: tuple[tuple[bool, ...], ...]


@dataclass
class Family:
    """An equivalent pair, and then its corrupted forms."""

    place: str
    members: list[Labelled] = field(default_factory=list)

    def words(self) -> int:
        return sum(len(side.words) for side in self.members[0].pair)


def parse_line(line: str) -> tuple[Pair, Labelled] | None:
    """The equivalent pair and its corrupted form, or None if it was not corrupted."""
    try:
        record = json.loads(line)
        check_version(record["version"])
        if record["type"] is None:
            return None
        original, source, target = (side_of(record, name) for name in ("original", "source", "target"))
        tags = tags_of(record, "source"), tags_of(record, "target")
    except (ValueError, KeyError, TypeError):
        raise Refusal("it is not a line that `errata diverge make` writes") from None
    return (original, target), Labelled((source, target), True, tags)


def read_families(paths: Sequence[Path]) -> list[Family]:
    """A pair that several files corrupt is one family."""
    families: dict[Pair, Family] = {}
    for path in paths:
        for number, line in enumerate(read_lines(path), 1):
            place = f"{path}, line {number}"
            try:
                parsed = parse_line(line) if line.strip() else None
            except Refusal as fault:
                raise Refusal(f"{place}: {fault}.") from None
            if parsed:
                pair, corrupted = parsed
                equivalent = Labelled(pair, False, tuple((False,) * len(side.words) for side in pair))
                families.setdefault(pair, Family(place, [equivalent])).members.append(corrupted)
    return list(families.values())
