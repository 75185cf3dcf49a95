"""Saves a fine-tuned model with `variant.json`, from which `errata add` knows its base."""

import hashlib
import json
from pathlib import Path
from typing import Any

from peft import PeftModel

from .checkpoint import Checkpoint

VERSION = 1


def describe_base(checkpoint: Checkpoint, name: str) -> dict[str, str]:
    """A folder's name proves nothing, so the checksum of one matrix tells the base from others. Call it untrained."""
    weight = checkpoint.projections[0].weight
    tensor = next(key for key, parameter in checkpoint.model.named_parameters() if parameter is weight)
    return {
        "name": Path(name).resolve().name if Path(name).is_dir() else name,
        "tensor": tensor,
        "sha256": hashlib.sha256(weight.detach().numpy().tobytes()).hexdigest(),
    }


def save_variant(checkpoint: Checkpoint, settings: dict[str, Any], folder: Path) -> None:
    if isinstance(checkpoint.model, PeftModel):
        checkpoint.model.save_pretrained(str(folder), save_embedding_layers=False)
        # peft's model card is an empty form.
        (folder / "README.md").unlink(missing_ok=True)
    else:
        checkpoint.model.save_pretrained(folder)
        checkpoint.tokenizer.save_pretrained(folder)
    (folder / "variant.json").write_text(json.dumps({"version": VERSION, **settings}, indent=2) + "\n")
