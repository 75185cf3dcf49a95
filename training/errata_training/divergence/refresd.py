"""REFreSD (Briakou and Carpuat 2020), as far as training may see it."""

from pathlib import Path

from ..corpus.parallel_text import read_lines
from ..corpus.tagged_lines import Side
from ..refusal import Refusal
from .synthetic import Labelled

# Of a word's three annotators.
MAJORITY = 2


def read_even_rows(path: Path) -> list[Labelled]:
    """Rows are counted from 0. The odd ones are kept for the report."""
    rows = [(number, line) for number, line in enumerate(read_lines(path), 1) if line.strip() and line[0] != "#"]
    if not rows:
        raise Refusal(f"{path} is empty.")
    labelled = []
    for number, line in rows[::2]:
        try:
            labelled.append(parse_row(line))
        except ValueError:
            raise Refusal(f"{path}, line {number}: it is not a row of REFreSD_rationale.") from None
    return labelled


def parse_row(line: str) -> Labelled:
    label, _, english, french, *marks = line.split("\t")
    source, target = (Side(text, tuple(text.split())) for text in (english, french))
    tags = tuple(
        tuple(int(count) >= MAJORITY for count, _ in zip(counts.split(), side.words, strict=True))
        for counts, side in zip(marks, (source, target), strict=True)
    )
    if not all(tags) or label not in ("divergent", "equivalent"):
        raise ValueError(line)
    return Labelled((source, target), label == "divergent", tags)
