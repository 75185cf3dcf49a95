"""A side of a line that `errata diverge make` or `tag` writes: its text, its words and their tags."""

from dataclasses import dataclass
from typing import Any

from ..refusal import Refusal

VERSION = 1

Span = tuple[int, int]


@dataclass(frozen=True)
class Side:
    """A sentence as written. Its words stand in it in order, with only spaces between them."""

    text: str
    words: tuple[str, ...]

    def spans(self) -> list[Span]:
        """Raises a ValueError if a word is not in the text, or a word of the text is left out."""
        spans, end = [], 0
        for word in (*self.words, None):
            start = len(self.text) if word is None else self.text.index(word, end)
            if any(map(str.isalnum, self.text[end:start])):
                raise ValueError(self.text[end:start])
            end = start + len(word or "")
            spans.append((start, end))
        return spans[:-1]


def check_version(version: int) -> None:
    if version > VERSION:
        raise Refusal(f"it has format version {version}, and this release reads up to {VERSION}")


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
    """For each word, whether it is DIV."""
    words, tags = record[name]["words"], record[name]["tags"]
    if len(tags) != len(words):
        raise Refusal(f"its {name} has {len(words)} words, but {len(tags)} tags")
    if not set(tags) <= {"EQ", "DIV"}:
        raise Refusal(f"its {name} has a tag that is neither EQ nor DIV")
    return tuple(tag == "DIV" for tag in tags)
