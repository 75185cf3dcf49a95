"""Beam search that feeds a system's predicted tags back to it, which transformers' `generate` cannot do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from transformers import DynamicCache, EncoderDecoderCache

from .examples import EQ, Example
from .network import Encoded, Network


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """From the start token on. The newest token has no tag yet."""

    ids: tuple[int, ...]
    log_probabilities: tuple[float, ...] = ()
    tags: tuple[int, ...] = ()
    score: float = 0.0


class Candidate(NamedTuple):
    score: float
    row: int
    token: int
    log_probability: float


@dataclass
class Sentence:
    """One sentence's search. It ends once `beams` hypotheses have, and the best mean log-probability wins."""

    beams: int
    max_length: int
    end: int
    finished: list[Hypothesis] = field(default_factory=list)

    def advance(
        self, candidates: Sequence[Candidate], parents: Sequence[Hypothesis], tags: Sequence[int]
    ) -> list[tuple[int, Hypothesis]]:
        """The beams that go on, each with its parent's row."""
        running: list[tuple[int, Hypothesis]] = []
        for rank, (score, row, token, log_probability) in enumerate(sorted(candidates, reverse=True)):
            parent = parents[row]
            child = Hypothesis(
                (*parent.ids, token), (*parent.log_probabilities, log_probability), (*parent.tags, tags[row]), score
            )
            if token != self.end and len(parent.ids) < self.max_length:
                running.append((row, child))
            elif rank < self.beams:
                self.finished.append(child)
            if len(running) == self.beams:
                break
        return running if len(self.finished) < self.beams else []

    def best(self) -> Hypothesis:
        return max(self.finished, key=lambda hypothesis: hypothesis.score / len(hypothesis.log_probabilities))


def forced_start(network: Network) -> list[int]:
    """What every target begins with, such as a language's tag."""
    return network.checkpoint.target_ids("")[:-1]


@torch.inference_mode()
def search(network: Network, examples: Sequence[Example], beams: int) -> list[Hypothesis]:
    """A translation has at most three times its source's tokens and ten more. A finished sentence leaves the batch."""
    checkpoint, device = network.checkpoint, network.translator.device
    forced, end = forced_start(network), checkpoint.tokenizer.eos_token_id
    sentences = [Sentence(beams, min(3 * len(one.source) + 10, checkpoint.max_tokens - 1), end) for one in examples]
    encoded = network.encode(examples)
    cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
    # Each row of the batch is a hypothesis, and belongs to a sentence.
    rows, owners = [Hypothesis((network.start,))] * len(examples), list(range(len(examples)))
    while rows:
        step = len(rows[0].ids) - 1
        inputs = torch.tensor([[row.ids[-1], row.tags[-1] if step else EQ] for row in rows], device=device)
        logits, tag_logits = network.decode(encoded, inputs[:, :1], inputs[:, 1:], cache)
        tags = tag_logits[:, 0].argmax(-1).tolist() if step and tag_logits is not None else [EQ] * len(rows)
        scores = logits[:, 0].log_softmax(-1, dtype=torch.float32)
        scores[:, network.padding] = -torch.inf
        if step < len(forced):
            choices = [[(0.0, forced[step])]] * len(rows)
        else:
            best = scores.max(-1, keepdim=True) if beams == 1 else scores.topk(beams + 1)
            choices = [list(zip(*row, strict=True)) for row in zip(*(part.tolist() for part in best), strict=True)]
        candidates: dict[int, list[Candidate]] = {owner: [] for owner in owners}
        for row, owner in enumerate(owners):
            candidates[owner] += (Candidate(rows[row].score + gain, row, token, gain) for gain, token in choices[row])

        running = [beam for owner, some in candidates.items() for beam in sentences[owner].advance(some, rows, tags)]
        parents, rows = [parent for parent, _ in running], [row for _, row in running]
        order = torch.tensor(parents, device=device, dtype=torch.long)
        if parents != list(range(len(owners))):
            cache.self_attention_cache.batch_select_indices(order)
        # A sentence's beams all read the same source, so those caches move only when the sentences do.
        if (next_owners := [owners[parent] for parent in parents]) != owners:
            cache.cross_attention_cache.batch_select_indices(order)
            encoded, owners = Encoded(encoded.states[order], encoded.mask[order]), next_owners
    return [sentence.best() for sentence in sentences]
