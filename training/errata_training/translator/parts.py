"""The parts of a translation model that can be trained, in full or through LoRA."""

import re
from typing import Any

from peft import LoraConfig, get_peft_model
from torch import nn

# Patterns for the names of modules. T5 has blocks, and the other families layers.
PARTS = {
    "encoder": r"(model\.)?encoder\..*",
    "decoder": r"(model\.)?decoder\..*",
    "cross-attention": r"(model\.)?decoder\.(block\.\d+\.layer\.1\.|layers\.\d+\.encoder_attn).*",
    "all": r".*",
}


def train_in_full(model: Any, part: str) -> Any:
    """The token embeddings belong to both halves, so only `all` trains them. Sinusoidal positions stay as they are."""
    shared = [model.get_input_embeddings().weight, model.get_output_embeddings().weight]
    for name, module in model.named_modules():
        trained = bool(re.fullmatch(PARTS[part], name)) and "Sinusoidal" not in type(module).__name__
        for parameter in module.parameters(recurse=False):
            parameter.requires_grad_(part == "all" if any(parameter is weight for weight in shared) else trained)
    return model


def train_with_lora(model: Any, part: str, rank: int) -> Any:
    """An adapter on each linear map of the part's layers."""
    targets = [
        name
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and re.fullmatch(PARTS[part], name) and name != "lm_head"
    ]
    return get_peft_model(model, LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets))
