"""Tags pairs in PyTorch, which Errata's pack is measured against. Reads a request as JSON, and prints JSON."""

import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from safetensors.torch import load_file

from ..corpus.batching import chunks
from ..corpus.tagged_lines import Side
from ..divergence.model import Settings, Tagger
from ..divergence.reading import Pair


def load_merged(folder: Path) -> Tagger:
    """With its adapter merged into the encoder, as it is in a pack."""
    saved = json.loads((folder / "tagger.json").read_text(encoding="utf-8"))
    tagger = Tagger(Settings(saved["base"], saved["form"], saved["layers"], adapter=False), rank=0)
    tagger.heads.load_state_dict(load_file(folder / "heads.safetensors"))
    if saved["adapter"]:
        tagger.encoder = PeftModel.from_pretrained(tagger.encoder, str(folder)).merge_and_unload()
    return tagger.eval()


@torch.inference_mode()
def tag(tagger: Tagger, pairs: Sequence[Pair], batch_size: int) -> list[dict[str, Any]]:
    """Batches hold pairs of like length."""
    lengths = [max(len(tagger.tokenizer(side.text).input_ids) for side in pair) for pair in pairs]
    by_length = sorted(range(len(pairs)), key=lambda index: -lengths[index])
    results = {}
    for batch in chunks(by_length, batch_size):
        logits = tagger([pairs[index] for index in batch])
        for place, index in enumerate(batch):
            words = [side.tolist() for side in logits.words[2 * place : 2 * place + 2]]
            results[index] = {"pair": logits.pairs[place].item(), "words": words}
    return [results[index] for index in range(len(pairs))]


def main() -> None:
    """Reads `{tagger, pairs, threads, batchSize}`, where a pair is two of `{text, words}`."""
    request = json.load(sys.stdin.buffer)
    torch.set_num_threads(request["threads"])
    tagger, batch_size = load_merged(Path(request["tagger"])), request["batchSize"]
    pairs = [(Side(a["text"], tuple(a["words"])), Side(b["text"], tuple(b["words"]))) for a, b in request["pairs"]]
    tag(tagger, pairs[:batch_size], batch_size)
    started = time.perf_counter()
    logits = tag(tagger, pairs, batch_size)
    json.dump({"milliseconds": 1000 * (time.perf_counter() - started), "logits": logits}, sys.stdout)


if __name__ == "__main__":
    main()
