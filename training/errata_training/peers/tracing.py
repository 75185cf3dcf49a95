"""Times the reference's trace of one pair after another, for `npm run bench -- trace`."""

from typing import Any

import torch
from torch import Tensor

from ..reference.tracing import TranslationTrace
from ..stack import Stack
from .timing import answer_timed


@torch.inference_mode()
def damages(checkpoint: Stack, asked: Any) -> Tensor:
    """The patching map and then the knock-outs, along a translation that is given."""
    trace = TranslationTrace(checkpoint, asked["clean"], asked["noisy"], asked["output"])
    return torch.cat([torch.tensor(grid).flatten() for grid in (trace.patched(), trace.by_part(trace.knock_out))])


if __name__ == "__main__":
    answer_timed("damages", damages)
