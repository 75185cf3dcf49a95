"""A BERT, RoBERTa or XLM-R as transformers loads it."""

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from ..stack import Stack


class MaskedModel(Stack):
    def __init__(self, name: str) -> None:
        self.model = self.encoder = AutoModel.from_pretrained(
            name, dtype=torch.float32, attn_implementation="eager", add_pooling_layer=False
        ).eval()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.heads = self.model.config.num_attention_heads
        self.layers = list(self.model.encoder.layer)
        self.projections = [layer.get_submodule("attention.output.dense") for layer in self.layers]
        self.feed_forwards = [layer.get_submodule("output.dense") for layer in self.layers]
        self.final_norm = nn.Identity()

    def ids(self, text: str) -> list[int]:
        return list(self.tokenizer(text, split_special_tokens=True).input_ids)
