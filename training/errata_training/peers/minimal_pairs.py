"""Scores sentences with transformers, as BLiMP does, for `npm run bench -- blimp`."""

import json
import sys

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ..corpus.batching import chunks
from ..reference.causal import CausalModel

BATCH = 32
IGNORED = -100


@torch.inference_mode()
def total_surprisals(model: CausalModel, texts: list[str]) -> list[float]:
    """No token sees the padding, which follows it."""
    ids = [torch.tensor(model.ids(text)) for text in texts]
    totals: dict[int, float] = {}
    for batch in chunks(sorted(range(len(ids)), key=lambda index: len(ids[index])), BATCH):
        padded = pad_sequence([ids[index] for index in batch], batch_first=True, padding_value=IGNORED)
        logits = model.model(padded[:, :-1].clamp(min=0)).logits
        losses = cross_entropy(logits.flatten(0, 1), padded[:, 1:].flatten(), ignore_index=IGNORED, reduction="none")
        totals.update(zip(batch, losses.view(len(batch), -1).sum(1).tolist(), strict=True))
    return [totals[index] for index in range(len(ids))]


def main() -> None:
    """Reads `{checkpoint, texts}`, and prints each text's total surprisal."""
    request = json.load(sys.stdin.buffer)
    json.dump(total_surprisals(CausalModel(request["checkpoint"], attention=None), request["texts"]), sys.stdout)


if __name__ == "__main__":
    main()
