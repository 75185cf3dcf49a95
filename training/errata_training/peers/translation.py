"""Times transformers' batched `generate`, for `npm run bench -- translate`."""

import json
import sys
import time

import torch

from ..translator.checkpoint import Checkpoint
from ..translator.translate import checkpoint_settings, translate


def main() -> None:
    """Reads `{checkpoint, source, target, texts, runs}`, and times each run's `{beams, batchSize}`."""
    request = json.load(sys.stdin)
    checkpoint = Checkpoint(request["checkpoint"], request["source"], request["target"], attention=None)
    torch.set_num_threads(request["threads"])
    results = []
    for run in request["runs"]:
        settings = {**checkpoint_settings(checkpoint, request["target"]), "num_beams": run["beams"]}
        started = time.perf_counter()
        ids = translate(checkpoint, request["texts"], settings, run["batchSize"])
        seconds = time.perf_counter() - started
        results.append({"seconds": seconds, "texts": checkpoint.tokenizer.batch_decode(ids, skip_special_tokens=True)})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
