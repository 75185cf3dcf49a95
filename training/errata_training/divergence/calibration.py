"""Turns a tagger's logits on development pairs into its thresholds and its scale."""

import torch
from torch import Tensor
from torch.nn import functional

# The promise is a tenth. The rest is for other text, and for what the filter drops by rule.
SAFE_SHARE = 0.06
BINS = 20


def best_threshold(logits: Tensor, divergent: Tensor) -> tuple[float, float]:
    """The threshold with the highest F1 over both labels, each weighted by its count, and that F1."""
    values, group = logits.cpu().unique(return_inverse=True)
    # What lies at or below each value is called equivalent.
    missed, right = (group[among].bincount(minlength=len(values)).cumsum(0) for among in (divergent, ~divergent))
    positives, negatives = missed[-1], right[-1]
    hits, errors = positives - missed, missed + negatives - right
    of_divergent, of_equivalent = (2 * correct / (2 * correct + errors).clamp(min=1) for correct in (hits, right))
    score, best = ((positives * of_divergent + negatives * of_equivalent) / len(logits)).max(0)
    return float(values[best : best + 2].mean()), float(score)


def best_scale(margins: Tensor, divergent: Tensor) -> float:
    """The factor under which the sigmoid of a logit less its threshold is the likeliest chance of the labels."""
    scales = torch.logspace(-2, 1, 301)
    labels = divergent.float().expand(len(scales), -1)
    losses = functional.binary_cross_entropy_with_logits(scales[:, None] * margins.cpu(), labels, reduction="none")
    return float(scales[losses.mean(1).argmin()])


def calibrate(margins: Tensor, divergent: Tensor, good_margins: Tensor) -> dict[str, float | list[float]]:
    """`good_margins` are those of held-out translations, which set the safe threshold and show their spread."""
    scale = best_scale(margins, divergent)
    scores = (scale * good_margins.cpu()).sigmoid()
    spread = scores.histc(BINS, 0, 1) / len(scores)
    return {
        "scale": scale,
        "safe": round(max(0.5, float(scores.quantile(1 - SAFE_SHARE))), 3),
        "translations": [round(share, 4) for share in spread.tolist()],
    }
