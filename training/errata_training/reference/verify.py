"""The PyTorch half of `errata verify`: reads a request as JSON, and prints the reference's numbers as JSON."""

import json
import sys

from ..stack import Stack
from .kinds import open_model
from .method import Pair, analyze, encode


def attention_noise(checkpoint: Stack, sentences: list[str]) -> float:
    """How far fp32's rounding moves PyTorch's own attention. It leaves the model at fp64."""
    ids = [checkpoint.ids(sentence) for sentence in sentences]
    single = [encode(checkpoint, own).attention for own in ids]
    checkpoint.encoder.double()
    double = [encode(checkpoint, own).attention for own in ids]
    return max(float((a - b).abs().max()) for a, b in zip(single, double, strict=True))


def main() -> None:
    request = json.load(sys.stdin.buffer)
    checkpoint = open_model(request["kind"], request["checkpoint"], request["source"], request["target"])
    if request.get("adapter"):
        # Only an adapter needs peft. It merges in place.
        from peft import PeftModel

        PeftModel.from_pretrained(checkpoint.model, request["adapter"]).merge_and_unload()
    pairs = [
        Pair(pair["clean"], pair["noisy"], [(masked["layer"], masked["head"]) for masked in pair["mask"]])
        for pair in request["pairs"]
    ]
    references = [analyze(checkpoint, pair) for pair in pairs]
    noise = attention_noise(checkpoint, [pair.noisy for pair in pairs])
    json.dump({"references": references, "attentionNoise": noise}, sys.stdout)


if __name__ == "__main__":
    main()
