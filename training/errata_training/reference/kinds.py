"""Opens a checkpoint of any kind that Errata analyses."""

from ..stack import Stack
from ..translator.checkpoint import Checkpoint
from .causal import CausalModel
from .masked import MaskedModel


def open_model(kind: str, name: str, source: str = "en", target: str = "de") -> Stack:
    """`kind` is that of the model's manifest. Only a translator has a use for the languages."""
    if kind == "translate":
        return Checkpoint(name, source, target)
    return CausalModel(name) if kind == "causal" else MaskedModel(name)
