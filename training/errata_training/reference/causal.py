"""A decoder-only model as transformers loads it."""

from operator import attrgetter

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer

from ..stack import Stack

# By model type, the names of the layers, of the projection after a layer's heads, and of the final norm.
NAMES = {"gpt2": ("h", "attn.c_proj", "ln_f"), "gpt_neox": ("layers", "attention.dense", "final_layer_norm")}
LLAMA_NAMES = ("layers", "self_attn.o_proj", "norm")


class CausalModel(Stack):
    end_tokens = 0

    def __init__(self, name: str, *, attention: str | None = "eager") -> None:
        """Only eager attention returns its weights. With None, it is the library's fastest."""
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32, attn_implementation=attention)
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        config = self.model.eval().config
        # A layer that is run again must not find its own keys in a cache.
        config.use_cache = False
        layers, projection, norm = map(attrgetter, NAMES.get(config.model_type, LLAMA_NAMES))
        self.encoder = self.model.base_model
        self.heads = config.num_attention_heads
        self.layers = list(layers(self.encoder))
        self.projections = [projection(layer) for layer in self.layers]
        self.feed_forwards = [layer.get_submodule("mlp") for layer in self.layers]
        self.final_norm = norm(self.encoder)
        start = config.eos_token_id if config.bos_token_id is None else config.bos_token_id
        self.start: int = start[0] if isinstance(start, list) else start

    def ids(self, text: str) -> list[int]:
        return [self.start, *self.tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids]

    @torch.no_grad()
    def predict(self, state: Tensor) -> Tensor:
        """The next token's log-probabilities, for each row of a last state."""
        return torch.log_softmax(self.model.get_output_embeddings()(state).double(), -1)

    def surprisals(self, ids: list[int], state: Tensor) -> Tensor:
        """Of each token but the first, from the sentence's last state."""
        return -self.predict(state[:-1])[range(len(ids) - 1), ids[1:]]

    @torch.no_grad()
    def continuation(self, ids: list[int], tokens: int) -> list[int]:
        """The likeliest token at each step, whether or not it ends the text."""
        whole = list(ids)
        for _ in range(tokens):
            whole.append(int(self.model(torch.tensor([whole])).logits[0, -1].argmax()))
        return whole[len(ids) :]
