"""What DIV-TAGGED and DIV-FACTORIZED add to a translation model. Each maps token embeddings and tags to embeddings."""

import torch
from torch import Tensor, nn

from .examples import DIV

FACTOR_SIZE = 8


class TagToken(nn.Module):
    """One more token, with an embedding of its own, so that a checkpoint's vocabulary stays as it is."""

    def __init__(self, width: int, scale: float) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(width))
        self.scale = nn.Buffer(torch.tensor(scale))

    def forward(self, tokens: Tensor, tags: Tensor) -> Tensor:
        return torch.where(tags[..., None] == DIV, self.embedding * self.scale, tokens)


class Factor(nn.Module):
    """The tag's embedding, concatenated with the token's.

    From scratch it takes the last 8 places of the width. A checkpoint needs all its places, so there the concatenation
    is projected back to the width by [I W]. W starts at 0, which leaves the checkpoint's behaviour as it was.
    """

    def __init__(self, width: int, scale: float, pretrained: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(2, FACTOR_SIZE)
        self.projection = nn.Parameter(torch.zeros(FACTOR_SIZE, width)) if pretrained else None
        self.scale = nn.Buffer(torch.tensor(scale))

    def forward(self, tokens: Tensor, tags: Tensor) -> Tensor:
        factors: Tensor = self.embedding(tags) * self.scale
        if self.projection is None:
            return torch.cat([tokens[..., :-FACTOR_SIZE], factors], -1)
        return tokens + factors @ self.projection


class TagHead(nn.Linear):
    """Predicts the target's tags from the decoder's last state, whose size differs from family to family."""

    def __init__(self, width: int) -> None:
        super().__init__(width, 2)
        # A random head would at first send noise into a trained decoder.
        nn.init.zeros_(self.weight)
        nn.init.zeros_(self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(nn.functional.layer_norm(input, input.shape[-1:]))
