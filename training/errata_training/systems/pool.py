"""A corpus of tagged pairs that stays on disk. Only each line's place and length are held."""

import hashlib
import json
from array import array
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..corpus.batching import shuffled_batches
from ..corpus.tagged_lines import VERSION, Side, check_version, side_of, tags_of
from ..refusal import Refusal
from .definitions import Selection


@dataclass(frozen=True)
class TaggedPair:
    source: Side
    target: Side
    source_tags: tuple[bool, ...]
    target_tags: tuple[bool, ...]
    divergent: bool
    # Whether the similarity filter keeps it, if the file says.
    similar: bool | None = None

    def words(self) -> int:
        return max(len(self.source.words), len(self.target.words))

    def is_in(self, selection: Selection) -> bool:
        if selection != "similar":
            return selection == "all" or not self.divergent
        if self.similar is None:
            raise Refusal('LASER needs "similar": true or false on every line, as `errata diverge compare` writes it')
        return self.similar


def parse_line(line: bytes) -> TaggedPair | None:
    """None if the line says that it has no usable pair."""
    try:
        record = json.loads(line.decode("utf-8-sig"))
        check_version(record.get("version", VERSION))
        if record.get("fault"):
            return None
        divergent = record["divergent"] if "divergent" in record else record["type"] is not None
        similar = record.get("similar")
        if not (isinstance(divergent, bool) and isinstance(similar, bool | None)):
            raise Refusal('its "divergent" or "similar" is neither true nor false')
        source, target = side_of(record, "source"), side_of(record, "target")
        return TaggedPair(source, target, tags_of(record, "source"), tags_of(record, "target"), divergent, similar)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal("it is not a line that `errata diverge tag` or `make` writes") from None


class Pool:
    def __init__(self, path: Path, selection: Selection, max_words: int) -> None:
        """Reads every line once, so that a bad one is refused before any training."""
        self.path = path
        self._offsets, self._lengths = array("q"), array("i")
        self.offered = self.too_long = self.divergent = 0
        digest = hashlib.sha256()
        for number, offset, line in self._lines():
            digest.update(line)
            try:
                pair = parse_line(line)
                self.offered += pair is not None
                if pair is None or not pair.is_in(selection):
                    continue
            except Refusal as fault:
                raise Refusal(f"{path}, line {number}: {fault}.") from None
            if pair.words() > max_words:
                self.too_long += 1
                continue
            self._offsets.append(offset)
            self._lengths.append(len(pair.source.text) + len(pair.target.text))
            self.divergent += pair.divergent
        if not self._offsets:
            kind = "" if selection == "all" else f"{selection} "
            raise Refusal(f"{path} has no {kind}pair of at most {max_words} words a side.")
        self.checksum = digest.hexdigest()[:16]

    def __len__(self) -> int:
        return len(self._offsets)

    def read(self, indices: Iterable[int]) -> Iterator[TaggedPair]:
        with self.path.open("rb") as file:
            for index in indices:
                file.seek(self._offsets[index])
                pair = parse_line(file.readline())
                if pair is None:
                    raise Refusal(f"{self.path} has changed since training began.")
                yield pair

    def batches(self, size: int, seed: int, first_step: int) -> Iterator[Iterator[TaggedPair]]:
        return map(self.read, shuffled_batches(range(len(self)), self._lengths.__getitem__, size, seed, first_step))

    def _lines(self) -> Iterator[tuple[int, int, bytes]]:
        """The number, offset and bytes of each line that is not blank."""
        if self.path.exists() and not self.path.is_file():
            raise Refusal(f"{self.path} is not a plain file. The corpus is read many times, so save it as one.")
        offset = 0
        try:
            with self.path.open("rb") as file:
                for number, line in enumerate(file, 1):
                    if line.removeprefix(BOM_UTF8).strip():
                        yield number, offset, line
                    offset += len(line)
        except OSError as error:
            raise Refusal(f"Cannot read {self.path}: {error.strerror}.") from None
