"""Sentence pairs as a checkpoint's token ids."""

import sys
from dataclasses import dataclass

from ..corpus.parallel_text import Pair, ParallelText
from ..refusal import Refusal
from .checkpoint import Checkpoint

IGNORED_LABEL = -100


@dataclass(frozen=True, slots=True)
class Example:
    pair: Pair
    source: list[int]
    target: list[int]

    def length(self) -> int:
        return max(len(self.source), len(self.target))


def usable_examples(checkpoint: Checkpoint, text: ParallelText, max_tokens: int, quiet: bool) -> list[Example]:
    tokenized = (Example(pair, checkpoint.ids(pair[0]), checkpoint.target_ids(pair[1])) for pair in text.pairs)
    examples = [example for example in tokenized if example.length() <= max_tokens]
    if not examples:
        raise Refusal(f"No pair of {text.name} has at most {max_tokens} tokens. Raise --max-tokens.")
    notes = [f"{text.name}: {len(examples)} pairs"]
    if len(examples) < len(text.pairs):
        notes.append(f"{len(text.pairs) - len(examples)} left out for having over {max_tokens} tokens")
    if text.one_sided:
        notes.append(f"{len(text.one_sided)} left out for an empty side, the first on line {text.one_sided[0]}")
    if not quiet:
        print("; ".join(notes) + ".", file=sys.stderr)
    return examples
