"""Reads sentence pairs from two line-aligned files, a TSV, or a folder of Europarl-ST."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..refusal import Refusal

Pair = tuple[str, str]

# By the first two letters of the source language. lib/corpus/pair-table.ts reads tables by the same rules.
LANGUAGE_NAMES = {"en": {"en", "eng", "english"}, "fr": {"fr", "fra", "french", "français"}}
TARGET_NAMES = {"target", "tgt", "trg", "reference", "ref", "translation"}.union(*LANGUAGE_NAMES.values())
QUOTED_CELL = re.compile(r'"([^"]|"")*"')


@dataclass(frozen=True)
class ParallelText:
    name: str
    pairs: list[Pair]
    # The lines, from 1, that have text on one side only.
    one_sided: list[int]

    def checksum(self) -> str:
        digest = hashlib.sha256()
        for pair in self.pairs:
            digest.update(json.dumps(pair).encode())
        return digest.hexdigest()[:16]


def read_lines(path: Path) -> list[str]:
    """Only CR and LF end a line: corpora hold the other characters that `splitlines` takes."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return text.removesuffix("\n").split("\n") if text else []


def read_aligned(source: Path, target: Path) -> list[Pair]:
    sources, targets = read_lines(source), read_lines(target)
    common = min(len(sources), len(targets))
    if any(line.strip() for line in sources[common:] + targets[common:]):
        raise Refusal(
            f"{source} has {len(sources)} lines, but {target} has {len(targets)}. "
            "They must match line for line, blank lines included."
        )
    return list(zip(sources, targets, strict=False))


def without_added_quotes(rows: list[list[str]]) -> list[list[str]]:
    """A corpus's quotation marks are its sentences' own, unless they are just those that a spreadsheet adds."""
    cells = [cell for row in rows for cell in row if cell]
    needed = (QUOTED_CELL.fullmatch(cell) and re.search('[",]', cell[1:-1]) for cell in cells if '"' in cell)
    if not all(map(QUOTED_CELL.fullmatch, cells)) and not all(needed):
        return rows
    return [[cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in row] for row in rows]


def read_table(path: Path, language: str) -> list[Pair]:
    """Two columns, or any number under a header that names the source and the target."""
    rows = without_added_quotes([[cell.strip() for cell in line.split("\t")] for line in read_lines(path)])
    first = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), None)
    if first is None:
        raise Refusal(f"{path} has no line of two tab-separated columns. Give a TSV, or two files of aligned lines.")
    names = [cell.lower() for cell in rows[first]]
    source_names = {"source", "src", *LANGUAGE_NAMES.get(language[:2], [language])}
    source = next((index for index, name in enumerate(names) if name in source_names), None)
    others = [(index, name) for index, name in enumerate(names) if index != source]
    target = next(
        (index for index, name in others if name in TARGET_NAMES or (len(names) == 2 and name.isalpha())), None
    )
    if source is None or target is None:
        source, target, width, start = 0, 1, 2, 0
    else:
        width, start = len(names), first + 1
    for number, row in enumerate(rows[start:], start + 1):
        if any(row[width:]):
            raise Refusal(
                f"{path}, line {number}: it has {len(row)} columns, not {width}. "
                'Remove the stray tab, or name two columns "source" and "target" in a header.'
            )
    padded = [row + [""] * width for row in rows[start:]]
    return [("", "")] * start + [(row[source], row[target]) for row in padded]


def europarl_files(folder: Path, part: str) -> tuple[Path, Path]:
    """`folder` is a direction, as in `v1.1/en/de`, or one of its parts."""
    direction = folder.resolve() if (folder / part).is_dir() else folder.resolve().parent
    inside = folder / part if (folder / part).is_dir() else folder
    source, target = (inside / f"segments.{language}" for language in (direction.parent.name, direction.name))
    if not (source.exists() and target.exists()):
        raise Refusal(
            f"{folder} is not a direction of Europarl-ST. Give a folder such as v1.1/en/de, "
            f"which holds {part}/segments.en and {part}/segments.de."
        )
    return source, target


def read_parallel(paths: Sequence[Path], part: str, language: str = "en") -> ParallelText:
    """`part` is Europarl-ST's name for the set: `train` or `dev`. `language` is the source's."""
    if len(paths) > 2:
        raise Refusal(f"--{part} takes a source and a target file, a TSV or a folder, not {len(paths)} paths.")
    files = europarl_files(paths[0], part) if len(paths) == 1 and paths[0].is_dir() else paths
    lines = read_aligned(*files) if len(files) == 2 else read_table(files[0], language)
    rows = [(source.strip(), target.strip()) for source, target in lines]
    pairs = [row for row in rows if all(row)]
    if not pairs:
        raise Refusal(f"{files[0]} gives no pair of sentences.")
    return ParallelText(files[0].name, pairs, [line for line, row in enumerate(rows, 1) if any(row) and not all(row)])
