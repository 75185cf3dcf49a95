"""Saves a fine-tuned model with `variant.json`, from which `errata add` knows its base."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from peft import PeftModel

from .checkpoint import Checkpoint

VERSION = 1
SAMPLED_VALUES = 64


def describe_base(checkpoint: Checkpoint, name: str) -> dict[str, str]:
    """A name proves nothing, so a checksum of the start of every layer's tensors tells the base. Call it untrained."""
    tensors = {
        key.removeprefix("model."): value
        for key, value in checkpoint.model.named_parameters()
        if re.search(r"(block|layers)\.\d", key) and "relative_attention_bias" not in key
    }
    starts = b"".join(tensors[key].detach().flatten()[:SAMPLED_VALUES].numpy().tobytes() for key in sorted(tensors))
    folder = Path(name).resolve()
    # A run keeps its model in `best`, which says nothing.
    short = (folder.parent if folder.name == "best" else folder).name if folder.is_dir() else name
    return {"name": short, "sha256": hashlib.sha256(starts).hexdigest()}


def save_weights(checkpoint: Checkpoint, folder: Path) -> None:
    if isinstance(checkpoint.model, PeftModel):
        checkpoint.model.save_pretrained(str(folder), save_embedding_layers=False)
        # peft's model card is an empty form.
        (folder / "README.md").unlink(missing_ok=True)
    else:
        checkpoint.model.save_pretrained(folder)
        checkpoint.tokenizer.save_pretrained(folder)


def save_variant(checkpoint: Checkpoint, settings: dict[str, Any], folder: Path) -> None:
    save_weights(checkpoint, folder)
    (folder / "variant.json").write_text(json.dumps({"version": VERSION, **settings}, indent=2) + "\n")
