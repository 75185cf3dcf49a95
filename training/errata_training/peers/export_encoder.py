"""Exports a stock T5 encoder in the layout that transformers.js reads, at fp32 and at its usual 8 bits."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import T5EncoderModel


def export(checkpoint: str, folder: Path) -> None:
    model = T5EncoderModel.from_pretrained(checkpoint, dtype=torch.float32, attn_implementation="eager").eval()
    example = {name: torch.ones(2, 9, dtype=torch.long) for name in ("input_ids", "attention_mask")}
    program = torch.onnx.export(
        model,
        kwargs=example,
        dynamic_shapes={name: {0: "batch", 1: "tokens"} for name in example},
        output_names=["last_hidden_state"],
    )
    assert program is not None
    whole = program.model_proto
    # The quantizer infers the shapes again, and stops at those that the exporter left.
    del whole.graph.value_info[:]
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    onnx.save(whole, folder / "onnx/model.onnx")
    quantize_dynamic(whole, folder / "onnx/model_quantized.onnx", per_channel=True, weight_type=QuantType.QInt8)
    model.config.save_pretrained(folder)


def main() -> None:
    """Reads `{checkpoint, folder}`. config.json is written last."""
    request = json.load(sys.stdin)
    with redirect_stdout(sys.stderr):
        export(request["checkpoint"], Path(request["folder"]))
    json.dump(None, sys.stdout)


if __name__ == "__main__":
    main()
