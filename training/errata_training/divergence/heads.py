"""The tagger's heads. Every output is a logit, and higher is more divergent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .reading import Reading, in_fp32

SHARPNESS = 20
FEATURES_A_LAYER = 5
CONTENT = 8
HIDDEN = 32
DILATIONS = (1, 2, 4)


@dataclass(frozen=True)
class Evidence:
    """All that the heads see of one side of a pair. It has no trained part but the encoder."""

    states: Tensor  # [words, width]
    features: Tensor  # [words, features]
    whole: Tensor  # [features of the pair]


@dataclass(frozen=True)
class Logits:
    pairs: Tensor  # [pairs]
    words: list[Tensor]  # [words] for each side: source, target, source, target, …

    def of_both_sides(self) -> list[Tensor]:
        return [torch.cat(sides) for sides in zip(self.words[::2], self.words[1::2], strict=True)]

    def peaks(self) -> Tensor:
        """[pairs]: a smooth maximum of the words' logits, which one wrong word raises in a sentence of any length."""
        return torch.stack([words.logsumexp(0) for words in self.of_both_sides()])


def alignment_features(similarity: Tensor) -> Tensor:
    """From cosines [layers, words, other side's words] to [words, layers * FEATURES_A_LAYER]."""
    given = (SHARPNESS * similarity).softmax(dim=2)
    received = (SHARPNESS * similarity).softmax(dim=1)
    padded = functional.pad(similarity, (1, 1, 1, 1))
    beside = (padded[:, :-2, :-2] + padded[:, 2:, 2:]) / 2
    features = [
        similarity.amax(2),
        similarity.mean(2),
        (given * received).sum(2),
        received.sum(2).tanh(),
        (given * beside).sum(2),
    ]
    return torch.stack(features, dim=2).transpose(0, 1).flatten(1)


def aligned_evidence(own: Reading, other: Reading) -> Evidence:
    with in_fp32(own.words):
        similarity = functional.normalize(own.words, dim=2) @ functional.normalize(other.words, dim=2).mT
    cosine = functional.cosine_similarity(own.embedding, other.embedding, dim=0)[None]
    _, count, other_count = similarity.shape
    shared = torch.cat([cosine, cosine.new_tensor([math.log(count / other_count)])])
    return Evidence(own.words[0], torch.cat([alignment_features(similarity), shared.expand(count, -1)], 1), cosine)


def joined_evidence(own: Reading, other: Reading) -> Evidence:
    return Evidence(own.words[0], own.words[0, :, :0], own.embedding)


class LinearHeads(nn.Module):
    """The paper's: the encoder has read both sides, so a linear map is enough."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.word = nn.Linear(width, 1)
        self.pair = nn.Linear(width, 1)

    def forward(self, sides: Sequence[Evidence]) -> Logits:
        pairs = self.pair(torch.stack([source.whole for source in sides[::2]]))
        return Logits(pairs[:, 0], [self.word(side.states)[:, 0] for side in sides])


class AlignedHeads(nn.Module):
    """Reads along each side how well its words are matched in the other."""

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.content = nn.Linear(width, CONTENT)
        self.input = nn.Linear(layers * FEATURES_A_LAYER + 2 + CONTENT, HIDDEN)
        self.context = nn.ModuleList(nn.Conv1d(HIDDEN, HIDDEN, 3, padding=step, dilation=step) for step in DILATIONS)
        self.word = nn.Linear(HIDDEN, 1)
        self.pair = nn.Linear(HIDDEN + 3, 1)
        self.peak = nn.utils.skip_init(nn.Linear, 1, 1).requires_grad_(False)
        self.peak.weight.zero_()
        self.peak.bias.zero_()

    def score_pairs_by_their_words(self) -> None:
        """Holds a pair's logit to its words' peak. Left free, it learns what only synthetic pairs show."""
        self.pair.requires_grad_(False)
        self.pair.weight.zero_()
        self.pair.bias.zero_()
        self.peak.weight.fill_(1)

    def forward(self, sides: Sequence[Evidence]) -> Logits:
        states = pad_sequence([side.states for side in sides], batch_first=True)
        features = pad_sequence([side.features for side in sides], batch_first=True)
        present = pad_sequence([side.features.new_ones(len(side.features), 1) for side in sides], batch_first=True)

        hidden = self.input(torch.cat([features, self.content(states).tanh()], dim=2)).relu() * present
        for convolution in self.context:
            hidden = hidden + convolution(hidden.mT).mT.relu() * present
        words = self.word(hidden)

        def over_pair(values: Tensor) -> Tensor:
            return (values * present).sum(1).reshape(len(sides) // 2, 2, -1).sum(1)

        count, divergent = over_pair(present), over_pair(words.sigmoid())
        cosine = torch.stack([source.whole for source in sides[::2]])
        pairs = self.pair(torch.cat([over_pair(hidden) / count, divergent / count, divergent.log1p(), cosine], dim=1))
        plain = Logits(pairs[:, 0], [own[: len(side.features), 0] for own, side in zip(words, sides, strict=True)])
        return Logits(plain.pairs + self.peak(plain.peaks()[:, None])[:, 0], plain.words)
