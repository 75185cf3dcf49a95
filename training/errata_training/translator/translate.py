"""Translations by transformers' `generate`, which Errata's decoder must reproduce."""

from collections.abc import Sequence
from typing import Any

import torch

from ..corpus.batching import chunks
from .checkpoint import Checkpoint


def checkpoint_settings(checkpoint: Checkpoint, target: str) -> dict[str, Any]:
    """What a caller of `generate` must add to the generation config: T5's task settings, or the target's tag."""
    tasks = getattr(checkpoint.model.config, "task_specific_params", None) or {}
    settings = {name: value for name, value in tasks.get(f"translation_en_to_{target}", {}).items() if name != "prefix"}
    tokenizer = checkpoint.tokenizer
    if hasattr(tokenizer, "get_lang_id"):
        settings["forced_bos_token_id"] = tokenizer.get_lang_id(target)
    elif hasattr(tokenizer, "src_lang"):
        settings["forced_bos_token_id"] = tokenizer.convert_tokens_to_ids(target)
    return settings


@torch.inference_mode()
def translate(
    checkpoint: Checkpoint, texts: Sequence[str], settings: dict[str, Any], batch_size: int = 1
) -> list[list[int]]:
    """Each translation's ids after the start token. Batches hold sentences of like length."""
    sources = [checkpoint.ids(text) for text in texts]
    by_length = sorted(range(len(texts)), key=lambda index: -len(sources[index]))
    end = checkpoint.model.generation_config.eos_token_id
    results: dict[int, list[int]] = {}
    for batch in chunks(by_length, batch_size):
        inputs = checkpoint.tokenizer.pad({"input_ids": [sources[index] for index in batch]}, return_tensors="pt")
        outputs = checkpoint.model.generate(**inputs.to(checkpoint.model.device), **settings)
        for index, ids in zip(batch, outputs[:, 1:].tolist(), strict=True):
            results[index] = ids[: ids.index(end) + 1] if end in ids else ids
    return [results[index] for index in range(len(texts))]


@torch.inference_mode()
def probabilities(checkpoint: Checkpoint, text: str, ids: list[int]) -> list[float]:
    """The model's own probability of each token of a translation, in one pass with no cache."""
    start = checkpoint.model.generation_config.decoder_start_token_id
    logits = checkpoint.model(
        input_ids=torch.tensor([checkpoint.ids(text)]), decoder_input_ids=torch.tensor([[start, *ids[:-1]]])
    ).logits[0]
    return list(logits.softmax(-1)[range(len(ids)), ids].tolist())
