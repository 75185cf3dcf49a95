"""Exports a stock decoder-only model at fp32, in the layout that transformers.js reads."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import onnx
import torch
from transformers import AutoModelForCausalLM


def export(checkpoint: str, folder: Path) -> None:
    model = AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32, attn_implementation="eager").eval()
    # One pass needs no cache, so the peer does not pay for giving one back.
    model.config.use_cache = False
    example = {name: torch.ones(2, 9, dtype=torch.long) for name in ("input_ids", "attention_mask")}
    program = torch.onnx.export(
        model,
        kwargs=example,
        dynamic_shapes={name: {0: "batch", 1: "tokens"} for name in example},
        output_names=["logits"],
    )
    assert program is not None
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    onnx.save(program.model_proto, folder / "onnx/model.onnx")
    # Of a type that it does not know, transformers.js runs the graph as it is.
    (folder / "config.json").write_text(json.dumps({"model_type": "custom"}))


def main() -> None:
    """Reads `{checkpoint, folder}`. config.json is written last."""
    request = json.load(sys.stdin)
    with redirect_stdout(sys.stderr):
        export(request["checkpoint"], Path(request["folder"]))
    json.dump(None, sys.stdout)


if __name__ == "__main__":
    main()
