"""A checkpoint as transformers loads it, behind one face for all the families."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

T5_TARGETS = {"de": "German", "fr": "French", "ro": "Romanian"}

# A layer and a head, both counted from 1.
Head = tuple[int, int]


class Checkpoint:
    """`source` and `target` are the checkpoint's own names for the languages, such as `eng_Latn`."""

    def __init__(self, name: str, source: str, target: str) -> None:
        # Only eager attention returns its weights.
        self.model: Any = AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32, attn_implementation="eager")
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
        self.encoder = self.model.eval().get_encoder()
        self.heads: int = self.model.config.num_attention_heads
        self.prefix = ""
        if self.model.config.model_type == "t5":
            self.prefix = f"translate English to {T5_TARGETS[target]}: "
            self.layers: list[nn.Module] = list(self.encoder.block)
            self.projections = [block.layer[0].SelfAttention.o for block in self.encoder.block]
            self.final_norm: nn.Module = self.encoder.final_layer_norm
        else:
            self.layers = list(self.encoder.layers)
            self.projections = [layer.self_attn.out_proj for layer in self.encoder.layers]
            self.final_norm = getattr(self.encoder, "layer_norm", nn.Identity())
        if hasattr(self.tokenizer, "src_lang"):
            self.tokenizer.src_lang = source
        if len(getattr(self.tokenizer, "supported_language_codes", [])) > 1:
            self.prefix = f">>{target}<< "

    def ids(self, text: str) -> list[int]:
        """With the special tokens. Every family ends a sentence with one."""
        return list(self.tokenizer(self.prefix + text).input_ids)

    @contextmanager
    def masked(self, mask: Sequence[Head]) -> Iterator[None]:
        """Zeroes the output of these heads, before their layer's output projection."""

        def zero(head: int, _: nn.Module, inputs: tuple[Tensor]) -> Tensor:
            by_head = inputs[0].clone().unflatten(-1, (self.heads, -1))
            by_head[..., head - 1, :] = 0
            return torch.flatten(by_head, -2)

        with ExitStack() as hooks:
            for layer, head in mask:
                hooks.enter_context(self.projections[layer - 1].register_forward_pre_hook(partial(zero, head)))
            yield
