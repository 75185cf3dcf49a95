"""A translation model of any family, with a system's marks."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..translator.checkpoint import Checkpoint
from .definitions import Marks
from .examples import EQ, Example
from .marks import Factor, TagHead, TagToken


class Encoded(NamedTuple):
    states: Tensor
    mask: Tensor


class Prediction(NamedTuple):
    """At each step: the logits of the next token, and those of the tag of the token that was just read."""

    tokens: Tensor
    tags: Tensor | None


class Network(nn.Module):
    def __init__(self, checkpoint: Checkpoint, marks: Marks, pretrained: bool) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        self.translator: Any = checkpoint.model
        self.start: int = self.translator.generation_config.decoder_start_token_id
        self.padding: int = checkpoint.tokenizer.pad_token_id
        table = self.translator.get_encoder().embed_tokens
        with torch.no_grad():
            # The marks are learned at the size of the embeddings, which is 20 in T5 and 0.02 in Marian.
            scale = float(table(torch.arange(min(table.num_embeddings, 4096))).square().mean().sqrt())
        width = table.embedding_dim
        self.marks = nn.ModuleDict()
        if marks == "token":
            self.marks["source"] = TagToken(width, scale)
        elif marks == "factors":
            self.marks.update({side: Factor(width, scale, pretrained) for side in ("source", "target")})
            self.marks["head"] = TagHead(width)

    def padded(self, rows: Sequence[list[int]], padding: int) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, padding).to(self.translator.device)

    def encode(self, examples: Sequence[Example]) -> Encoded:
        encoder = self.translator.get_encoder()
        ids = self.padded([example.source for example in examples], self.padding)
        mask = self.padded([[1] * len(example.source) for example in examples], 0)
        with self._marking("source", encoder, self.padded([example.source_tags for example in examples], EQ)):
            return Encoded(encoder(input_ids=ids, attention_mask=mask)[0], mask)

    def decode(self, encoded: Encoded, ids: Tensor, tags: Tensor, cache: Any = None) -> Prediction:
        """`tags` run one step behind `ids`. A `cache` is extended in place."""
        states: list[Tensor] = []
        with (
            self._marking("target", self.translator.get_decoder(), tags),
            self.translator.lm_head.register_forward_pre_hook(lambda _, inputs: states.append(inputs[0])),
        ):
            logits = self.translator(
                encoder_outputs=(encoded.states,),
                attention_mask=encoded.mask,
                decoder_input_ids=ids,
                cache=cache,
                use_cache=cache is not None,
            ).logits
        return Prediction(logits, self.marks["head"](states[0]) if "head" in self.marks else None)

    def forward(self, examples: Sequence[Example]) -> Prediction:
        """Under the reference prefix. A token's tag is predicted a step after the token, and read a step after that."""
        ids = self.padded([[self.start, *example.target[:-1]] for example in examples], self.padding)
        tags = self.padded([[EQ, EQ, *example.target_tags][:-2] for example in examples], EQ)
        return self.decode(self.encode(examples), ids, tags)

    def _marking(self, side: str, stack: Any, tags: Tensor) -> ExitStack:
        """A hook, because the families do not agree on how `inputs_embeds` is scaled."""
        hooks = ExitStack()
        if side in self.marks:
            mark = self.marks[side]
            hooks.enter_context(stack.embed_tokens.register_forward_hook(lambda _, __, tokens: mark(tokens, tags)))
        return hooks
