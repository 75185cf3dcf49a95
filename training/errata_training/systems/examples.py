"""A tagged pair as token ids, with a tag for each token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from ..corpus.tagged_lines import Side
from ..translator.checkpoint import Checkpoint
from .definitions import Marks
from .pool import TaggedPair

EQ, DIV = 0, 1


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    target: list[int]
    source_tags: list[int]
    target_tags: list[int]

    def length(self) -> int:
        return max(len(self.source), len(self.target))


def all_equivalent(source: list[int], target: list[int]) -> Example:
    return Example(source, target, [EQ] * len(source), [EQ] * len(target))


def token_tags(encode: Callable[[str], list[int]], side: Side, word_tags: Sequence[bool]) -> list[int]:
    """Marian's and M2M100's tokenizers give no offsets, so a word is found by tokenizing the text up to it."""
    ids = encode(side.text)
    tags = [EQ] * len(ids)
    for divergent, run in groupby(zip(word_tags, side.spans(), strict=True), key=lambda word: word[0]):
        if divergent:
            spans = [span for _, span in run]
            before = encode(side.text[: spans[0][0]].rstrip())[:-1]
            first = sum(takewhile(bool, map(int.__eq__, before, ids)))
            end = min(len(encode(side.text[: spans[-1][1]])), len(ids)) - 1
            tags[first:end] = [DIV] * (end - first)
    return tags


def example_of(checkpoint: Checkpoint, marks: Marks, pair: TaggedPair, max_tokens: int) -> Example:
    """A side of over `max_tokens` loses its end."""
    example = all_equivalent(checkpoint.ids(pair.source.text), checkpoint.target_ids(pair.target.text))
    if marks == "factors":
        example.source_tags[:] = token_tags(checkpoint.ids, pair.source, pair.source_tags)
        example.target_tags[:] = token_tags(checkpoint.target_ids, pair.target, pair.target_tags)
    elif marks == "token" and pair.divergent:
        # Any id holds the place: the network puts the tag token's embedding there.
        example.source.insert(0, checkpoint.tokenizer.unk_token_id)
        example.source_tags.insert(0, DIV)
    for row in (example.source, example.target, example.source_tags, example.target_tags):
        del row[max_tokens:]
    return example
