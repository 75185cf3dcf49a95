"""Writes a system's hypotheses and token probabilities on a test set, as docs/divergence-training.md describes."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import torch

from ..corpus.batching import within_tokens
from ..translator.examples import Example as TestPair
from .examples import Example, all_equivalent
from .network import Network
from .search import Hypothesis, forced_start, search

Result = TypeVar("Result")

VERSION = 1
# A search keeps no gradients, so it has room for more than a piece of a training step.
SEARCH_PIECES = 2


def in_pieces(
    examples: Sequence[Example], tokens: int, work: Callable[[list[Example]], Sequence[Result]]
) -> list[Result]:
    """Works on examples of like length, and gives the results in their first order."""
    results: dict[int, Result] = {}
    for piece in within_tokens(range(len(examples)), lambda index: examples[index].length(), tokens):
        results.update(zip(piece, work([examples[index] for index in piece]), strict=True))
    return [results[index] for index in range(len(examples))]


@torch.inference_mode()
def reference_log_probabilities(network: Network, examples: Sequence[Example]) -> list[list[float]]:
    targets = network.padded([example.target for example in examples], network.padding)
    scores = network(examples).tokens.log_softmax(-1, dtype=torch.float32).gather(-1, targets[..., None])[..., 0]
    return [row[: len(example.target)] for row, example in zip(scores.tolist(), examples, strict=True)]


def own_tokens(network: Network, ids: Sequence[int]) -> slice:
    """All but a forced start and the end of sentence."""
    return slice(len(forced_start(network)), -1 if ids[-1] == network.checkpoint.tokenizer.eos_token_id else None)


def scored(network: Network, text: str, ids: Sequence[int], log_probabilities: Sequence[float]) -> dict[str, Any]:
    own = own_tokens(network, ids)
    return {
        "text": text,
        "tokens": network.checkpoint.tokenizer.convert_ids_to_tokens(list(ids[own])),
        "probabilities": [round(math.exp(value), 5) for value in log_probabilities[own]],
    }


def hypothesis_record(network: Network, beams: int, hypothesis: Hypothesis) -> dict[str, Any]:
    ids = hypothesis.ids[1:]
    own = own_tokens(network, ids)
    text = " ".join(network.checkpoint.tokenizer.decode(list(ids[own]), skip_special_tokens=True).split())
    record = {"beams": beams, **scored(network, text, ids, hypothesis.log_probabilities)}
    if "head" in network.marks:
        record["tags"] = ["DIV" if tag else "EQ" for tag in hypothesis.tags[1 + own.start :]]
    return record


def write_whole(path: Path, lines: Sequence[str]) -> None:
    draft = path.with_name(f"{path.name}.draft")
    draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    draft.replace(path)


def write_outputs(
    network: Network, test: Sequence[TestPair], beam_sizes: Sequence[int], piece_tokens: int, stem: Path
) -> None:
    """Every source token is EQ, and so is every token of a reference. The JSON lines come last."""
    examples = [all_equivalent(one.source, one.target) for one in test]
    references = in_pieces(examples, piece_tokens // 2, partial(reference_log_probabilities, network))
    by_beams = []
    for beams in beam_sizes:
        found = in_pieces(examples, SEARCH_PIECES * piece_tokens // beams, partial(search, network, beams=beams))
        by_beams.append([hypothesis_record(network, beams, hypothesis) for hypothesis in found])
        write_whole(stem.with_name(f"{stem.name}.beam{beams}.txt"), [record["text"] for record in by_beams[-1]])
    records = (
        {
            "version": VERSION,
            "source": one.pair[0],
            "reference": scored(network, one.pair[1], one.target, reference),
            "hypotheses": hypotheses,
        }
        for one, reference, *hypotheses in zip(test, references, *by_beams, strict=True)
    )
    write_whole(stem.with_name(f"{stem.name}.jsonl"), [json.dumps(record, ensure_ascii=False) for record in records])
