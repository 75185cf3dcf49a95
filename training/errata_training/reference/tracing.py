"""Damage, patching and knock-outs in PyTorch, with hooks and a pass for each. Errata's tracer is tested against it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn

from ..stack import Stack
from .causal import CausalModel

# A layer from 1, and a head from 1 or the feed-forward block.
Part = tuple[int, int | Literal["ff"]]
Change = Callable[[Tensor], Tensor]


@dataclass(frozen=True)
class Sentence:
    ids: list[int]
    words: list[list[int]]  # each word's positions in the ids


def read(checkpoint: Stack, text: str) -> Sentence:
    """The words are what spaces separate, and a final full stop, which may share the subword before it."""
    words = text.removesuffix(".").split(" ")
    prefixes = [" ".join(words[:count]) for count in range(1, len(words) + 1)] + [text] * text.endswith(".")
    ends = [checkpoint.end_of(prefix) for prefix in prefixes]
    ids = checkpoint.ids(text)
    if re.search(r"[a-z]\.$", checkpoint.tokenizer.convert_ids_to_tokens(ids[ends[-1] - 1])):
        ends[-2] = ends[-1]
    first = ends[0] - len(checkpoint.tokenizer.tokenize(words[0]))
    tokens = [list(range(a, b)) or [b - 1] for a, b in zip([first, *ends], ends, strict=False)]
    return Sentence(ids, tokens)


@contextmanager
def changed(checkpoint: Stack, changes: Sequence[tuple[Part, Change]]) -> Iterator[None]:
    """Each change gets the output of a feed-forward block, or of all a layer's heads, of which one is then replaced."""

    def hook(layer: int, head: int | str, change: Change) -> Any:
        if isinstance(head, str):
            return checkpoint.feed_forwards[layer - 1].register_forward_hook(lambda _, __, output: change(output))

        def one_head(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
            own, new = (x.unflatten(-1, (checkpoint.heads, -1)) for x in (inputs[0].clone(), change(inputs[0])))
            own[..., head - 1, :] = new[..., head - 1, :]
            return torch.flatten(own, -2)

        return checkpoint.projections[layer - 1].register_forward_pre_hook(one_head)

    with ExitStack() as hooks:
        for (layer, head), change in changes:
            hooks.enter_context(hook(layer, head, change))
        yield


class Trace(ABC):
    """Two sentences with as many words. Masked parts give zero, in both."""

    def __init__(self, checkpoint: Stack, clean: str, noisy: str, mask: Sequence[Part]) -> None:
        self.checkpoint, self.mask = checkpoint, list(mask)
        self.clean, self.noisy = read(checkpoint, clean), read(checkpoint, noisy)
        self.clean_states, self.noisy_states = self.encode(self.clean.ids), self.encode(self.noisy.ids)
        self.log_p = self.predict(self.clean_states[-1])
        self.damage = self.left(self.noisy_states[-1])

    def encode(self, ids: list[int], changes: Sequence[tuple[Part, Change]] = ()) -> tuple[Tensor, ...]:
        with changed(self.checkpoint, [*((part, torch.zeros_like) for part in self.mask), *changes]):
            return tuple(self.checkpoint.encoder(torch.tensor([ids]), output_hidden_states=True).hidden_states)

    @abstractmethod
    def predict(self, state: Tensor) -> Tensor:
        """From a last state, the log-probabilities at each step that the damage counts."""

    def left(self, state: Tensor, log_p: Tensor | None = None) -> float:
        log_p = self.log_p if log_p is None else log_p
        return float((log_p.exp() * (log_p - self.predict(state))).sum())

    def patch_word(self, state: int, word: int) -> float:
        own, noisy = self.noisy.words[word], self.noisy_states[state]
        theirs = self.clean_states[state][:, self.clean.words[word]]
        rows = torch.cat([noisy[:, : own[0]], theirs, noisy[:, own[-1] + 1 :]], 1)
        if state == len(self.checkpoint.layers):
            return self.left(rows)
        # The layers before it run too, on any ids of the right length.
        with self.checkpoint.layers[state].register_forward_pre_hook(lambda _, inputs: (rows, *inputs[1:])):
            return self.left(self.encode(self.noisy.ids[:1] * rows.shape[1])[-1])

    def patch_part(self, part: Part) -> float:
        kept: list[Tensor] = []

        def keep(output: Tensor) -> Tensor:
            kept.append(output[0])
            return output

        def patch(output: Tensor) -> Tensor:
            output = output.clone()
            for own, theirs in zip(self.noisy.words, self.clean.words, strict=True):
                output[0, own] = kept[0][theirs] if len(own) == len(theirs) else kept[0][theirs].mean(0)
            return output

        self.encode(self.clean.ids, [(part, keep)])
        return self.left(self.encode(self.noisy.ids, [(part, patch)])[-1])

    def knock_out(self, part: Part) -> float:
        clean, noisy = (self.encode(one.ids, [(part, torch.zeros_like)])[-1] for one in (self.clean, self.noisy))
        return self.left(noisy, self.predict(clean))

    def patched(self) -> list[list[float]]:
        words = range(len(self.noisy.words))
        return [[self.patch_word(state, word) for word in words] for state in range(len(self.noisy_states))]

    def by_part(self, measure: Callable[[Part], float]) -> list[list[float]]:
        """By layer, each head and then the feed-forward block."""
        heads: list[int | Literal["ff"]] = [*range(1, self.checkpoint.heads + 1), "ff"]
        return [[measure((layer, head)) for head in heads] for layer in range(1, len(self.checkpoint.layers) + 1)]


class TranslationTrace(Trace):
    """Along a given translation."""

    def __init__(self, checkpoint: Stack, clean: str, noisy: str, output: list[int], mask: Sequence[Part] = ()) -> None:
        self.inputs = torch.tensor([[checkpoint.model.generation_config.decoder_start_token_id, *output[:-1]]])
        super().__init__(checkpoint, clean, noisy, mask)

    def predict(self, state: Tensor) -> Tensor:
        output = self.checkpoint.model(encoder_outputs=(state,), decoder_input_ids=self.inputs, use_cache=False)
        return torch.log_softmax(output.logits[0], -1)

    def cross_attention(self, word: int) -> list[list[float]]:
        """By decoder layer and step, the heads' mean attention to a word of the noisy sentence."""
        output = self.checkpoint.model(
            encoder_outputs=(self.noisy_states[-1],), decoder_input_ids=self.inputs, output_attentions=True
        )
        return list(torch.cat(output.cross_attentions)[..., self.noisy.words[word]].sum(-1).mean(1).tolist())


class CausalTrace(Trace):
    """At the last subword of the last error word, and at every token after it."""

    checkpoint: CausalModel

    def __init__(self, checkpoint: CausalModel, clean: str, noisy: str, mask: Sequence[Part] = ()) -> None:
        pairs = enumerate(zip(clean.split(" "), noisy.split(" "), strict=True))
        last_error = max(word for word, (right, wrong) in pairs if right != wrong)
        sentence = read(checkpoint, noisy)
        self.steps = len(sentence.ids) - sentence.words[last_error][-1]
        super().__init__(checkpoint, clean, noisy, mask)

    def predict(self, state: Tensor) -> Tensor:
        return self.checkpoint.predict(state[0, -self.steps :])
