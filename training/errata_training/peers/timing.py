"""The Python end of `bench/python-peer.ts`."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..reference.kinds import open_model
from ..stack import Stack


def answer_timed(name: str, measure: Callable[[Stack, Any], Tensor]) -> None:
    """Loads the model of a line `{checkpoint, threads, kind?}`, then answers each line with `{milliseconds, NAME}`."""
    setup = json.loads(next(sys.stdin))
    checkpoint = open_model(setup.get("kind", "translate"), setup["checkpoint"])
    torch.set_num_threads(setup["threads"])
    print("null", flush=True)
    for request in map(json.loads, sys.stdin):
        started = time.perf_counter()
        values = measure(checkpoint, request)
        print(json.dumps({"milliseconds": 1000 * (time.perf_counter() - started), name: values.tolist()}), flush=True)
