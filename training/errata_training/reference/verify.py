"""The PyTorch half of `errata verify`: reads a request as JSON, and prints the reference's numbers as JSON."""

import json
import sys

from .kinds import open_model
from .method import Pair, analyze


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
    json.dump([analyze(checkpoint, pair) for pair in pairs], sys.stdout)


if __name__ == "__main__":
    main()
