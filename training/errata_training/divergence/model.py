"""The divergence tagger: an encoder, an optional LoRA adapter on it, and heads."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from torch import nn
from transformers import AutoModel, AutoTokenizer

from .heads import AlignedHeads, Evidence, LinearHeads, Logits, aligned_evidence, joined_evidence
from .reading import Pair, read_apart, read_joined

VERSION = 2

Form = Literal["aligned", "joined"]

# The linear maps that an adapter changes, as peft matches their names.
ADAPTED: dict[str, list[str] | str] = {
    "attention": ["query", "key", "value"],
    "all": r".*layer\.\d+\..*(query|key|value|dense)",
}


@dataclass
class Settings:
    """tagger.json"""

    base: dict[str, str]  # repository and revision
    form: Form
    layers: list[int]
    adapter: bool
    thresholds: dict[str, float] = field(default_factory=lambda: {"pair": 0.0, "word": 0.0})
    calibration: dict[str, Any] | None = None
    training: dict[str, Any] = field(default_factory=dict)


class Tagger(nn.Module):
    def __init__(self, settings: Settings, rank: int, adapted: str = "attention") -> None:
        super().__init__()
        self.settings = settings
        repository, revision = settings.base["repository"], settings.base["revision"]
        self.tokenizer: Any = AutoTokenizer.from_pretrained(repository, revision=revision)
        self.encoder: Any = AutoModel.from_pretrained(repository, revision=revision, dtype=torch.float32)
        self.encoder.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.heads = AlignedHeads(width, len(settings.layers)) if settings.form == "aligned" else LinearHeads(width)
        if settings.adapter:
            lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=ADAPTED[adapted])
            self.encoder = get_peft_model(self.encoder, lora)

    def evidence(self, pairs: Sequence[Pair]) -> list[Evidence]:
        """For each side: source, target, source, target, …"""
        if self.settings.form == "joined":
            readings, evidence_of = read_joined(self.encoder, self.tokenizer, pairs), joined_evidence
        else:
            # A pair and its corrupted form share a side.
            sides = list(dict.fromkeys(side for pair in pairs for side in pair))
            read = dict(zip(sides, read_apart(self.encoder, self.tokenizer, sides, self.settings.layers), strict=True))
            readings, evidence_of = [(read[source], read[target]) for source, target in pairs], aligned_evidence
        return [evidence_of(*order) for both in readings for order in (both, both[::-1])]

    def forward(self, pairs: Sequence[Pair]) -> Logits:
        logits: Logits = self.heads(self.evidence(pairs))
        return logits

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if self.settings.adapter:
            self.encoder.save_pretrained(folder, save_embedding_layers=False)
            (folder / "README.md").unlink()
        save_file(self.heads.state_dict(), folder / "heads.safetensors")
        description = json.dumps({"version": VERSION, **asdict(self.settings)}, indent=2)
        (folder / "tagger.json").write_text(description + "\n", encoding="utf-8")
