# /// script
# requires-python = ">=3.10,<3.13"
# # The torchmetrics that COMET pins imports pkg_resources, which later setuptools lack.
# dependencies = ["unbabel-comet>=2.2,<3", "setuptools<81"]
# ///
"""COMET for `errata study --comet`. Answers each line, a list of `{source, translation, reference}`, with scores."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

BATCH_SIZE = 32


def load(name: str) -> Any:
    # By name, since the package lives in this script's environment and not in the one that checks types.
    comet = import_module("comet")
    try:
        return comet.load_from_checkpoint(name if Path(name).is_file() else comet.download_model(name))
    except KeyError:
        sys.exit(f"{name} is not a checkpoint's file, and cannot be downloaded. Check its name, and the network.")


def main() -> None:
    # The libraries print as they please, so the replies keep standard output to themselves.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    model = load(sys.argv[1])
    torch = import_module("torch")
    # On Apple Silicon COMET always asks its loader to fork, which PyTorch refuses with no workers, COMET's CPU default.
    workers = 1 if torch.backends.mps.is_available() else None
    options = {"batch_size": BATCH_SIZE, "gpus": int(torch.cuda.is_available()), "num_workers": workers}
    for request in map(json.loads, sys.stdin.buffer):
        samples = [{"src": one["source"], "mt": one["translation"], "ref": one["reference"]} for one in request]
        scores = model.predict(samples, **options, progress_bar=False).scores if samples else []
        print(json.dumps([100 * score for score in scores]), file=replies, flush=True)


if __name__ == "__main__":
    main()
