"""A trained system on disk."""

from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from safetensors.torch import load_file, save_file
from torch import nn

from ..translator.checkpoint import Checkpoint
from ..translator.variant_folder import save_variant, save_weights
from .definitions import SYSTEMS
from .network import Network

MARKS_FILE = "marks.safetensors"


def model_folder(folder: Path, settings: dict[str, Any]) -> Path:
    """Without its factors that model translates wrongly, so it lies where `errata add` does not look."""
    return folder / "needs-factors" if SYSTEMS[settings["system"]].marks == "factors" else folder


def save_system(network: Network, settings: dict[str, Any], folder: Path) -> None:
    inner = model_folder(folder, settings)
    inner.mkdir(exist_ok=True)
    if settings["base"]:
        save_variant(network.checkpoint, settings, inner)
    else:
        save_weights(network.checkpoint, inner)
    if network.marks:
        save_file(network.marks.state_dict(), folder / MARKS_FILE)


def load_system(folder: Path, settings: dict[str, Any], base: str, revision: str | None = None) -> Network:
    """`base` is the checkpoint that an adapter was trained on."""
    inner = str(model_folder(folder, settings))
    languages = settings["source"], settings["target"]
    if settings["lora"]:
        checkpoint = Checkpoint(base, *languages, attention=None, revision=revision)
        checkpoint.model = PeftModel.from_pretrained(checkpoint.model, inner).merge_and_unload()
    else:
        checkpoint = Checkpoint(inner, *languages, attention=None)
    network = Network(checkpoint, SYSTEMS[settings["system"]].marks, pretrained=bool(settings["base"]))
    if network.marks:
        network.marks.load_state_dict(load_file(folder / MARKS_FILE))
    return network.eval()


def round_to_bf16(network: Network) -> None:
    """Autocast would round these weights again at every step of a search."""
    for module in network.translator.modules():
        if isinstance(module, nn.Linear):
            module.weight = nn.Parameter(module.weight.to(torch.bfloat16), requires_grad=False)
