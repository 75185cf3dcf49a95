"""Reads what `errata diverge make` writes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..parallel_text import read_lines
from ..refusal import Refusal
from .reading import Pair, Side

VERSION = 1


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


def side_of(record: Any, name: str) -> Side:
    text, words = record[name]["text"], record[name]["words"]
    if not (isinstance(text, str) and isinstance(words, list) and words and all(words)):
        raise Refusal(f"its {name} needs a text and its words")
    side = Side(text, tuple(words))
    try:
        side.spans()
    except ValueError:
        raise Refusal(f"the words of its {name} are not those of its text") from None
    return side


def tags_of(record: Any, name: str) -> tuple[bool, ...]:
    words, tags = record[name]["words"], record[name]["tags"]
    if len(tags) != len(words):
        raise Refusal(f"its {name} has {len(words)} words, but {len(tags)} tags")
    if not set(tags) <= {"EQ", "DIV"}:
        raise Refusal(f"its {name} has a tag that is neither EQ nor DIV")
    return tuple(tag == "DIV" for tag in tags)


def parse_line(line: str) -> tuple[Pair, Labelled] | None:
    """The equivalent pair and its corrupted form, or None if it was not corrupted."""
    try:
        record = json.loads(line)
        if record["version"] > VERSION:
            raise Refusal(f"it has format version {record['version']}, and this release reads up to {VERSION}")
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
