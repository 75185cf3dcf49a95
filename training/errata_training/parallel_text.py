"""Reads sentence pairs from two line-aligned files, a TSV, or a folder of Europarl-ST."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .refusal import Refusal

Pair = tuple[str, str]

SOURCE_NAMES = {"source", "src", "en", "english", "fr", "french"}
TARGET_NAMES = {"target", "tgt", "trg", "reference", "ref", "translation"}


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
    return text.rstrip().split("\n") if text.strip() else []


def read_aligned(source: Path, target: Path) -> list[Pair]:
    sources, targets = read_lines(source), read_lines(target)
    if len(sources) != len(targets):
        raise Refusal(
            f"{source} has {len(sources)} lines, but {target} has {len(targets)}. "
            "They must match line for line, blank lines included."
        )
    return list(zip(sources, targets, strict=True))


def read_table(path: Path) -> list[Pair]:
    """Two columns, or any number under a header that names the source and the target. Quotes are text."""
    rows = [[cell.strip() for cell in line.split("\t")] for line in read_lines(path)]
    first = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), None)
    if first is None:
        raise Refusal(f"{path} has no line of two tab-separated columns. Give a TSV, or two files of aligned lines.")
    names = [cell.lower() for cell in rows[first]]
    source = next((index for index, name in enumerate(names) if name in SOURCE_NAMES), None)
    target = next((index for index, name in enumerate(names) if name in TARGET_NAMES), None)
    if source is not None and target is None and len(names) == 2 and names[1 - source].isalpha():
        source, target = 0, 1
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


def read_parallel(paths: Sequence[Path], part: str) -> ParallelText:
    """`part` is Europarl-ST's name for the set: `train` or `dev`."""
    if len(paths) > 2:
        raise Refusal(f"--{part} takes a source and a target file, a TSV or a folder, not {len(paths)} paths.")
    files = europarl_files(paths[0], part) if len(paths) == 1 and paths[0].is_dir() else paths
    lines = read_aligned(*files) if len(files) == 2 else read_table(files[0])
    rows = [(source.strip(), target.strip()) for source, target in lines]
    pairs = [row for row in rows if all(row)]
    if not pairs:
        raise Refusal(f"{files[0]} gives no pair of sentences.")
    return ParallelText(files[0].name, pairs, [line for line, row in enumerate(rows, 1) if any(row) and not all(row)])
