import json
import shutil
import sys
from pathlib import Path

import pytest
import torch
from conftest import FIXTURES, Errata
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer


@pytest.mark.parametrize(
    ("name", "flags"),
    [("tiny-marian", []), ("tiny-nllb", ["--source", "fr"]), ("tiny-llama", ["--source", "fr"]), ("tiny-bert", [])],
)
def test_both_precisions_agree_with_pytorch(errata: Errata, name: str, flags: list[str]) -> None:
    for precision in ("int8", "fp32"):
        errata("add", FIXTURES / name, "--no-probes", "--precision", precision)
    results = json.loads(errata("verify", name, "--json", "--python", sys.executable, *flags).stdout)
    assert [(result["precision"], result["passed"]) for result in results] == [("int8", True), ("fp32", True)]


def test_another_table_of_logits_fails_by_its_surprisal_alone(errata: Errata, tmp_path: Path) -> None:
    folder = shutil.copytree(FIXTURES / "tiny-neox", tmp_path / "other")
    tensors = load_file(folder / "model.safetensors")
    tensors["embed_out.weight"] *= 1.01
    save_file(tensors, folder / "model.safetensors", metadata={"format": "pt"})
    errata("add", FIXTURES / "tiny-neox", "--no-probes", "--precision", "fp32")
    result = errata("verify", "tiny-neox", "--json", "--python", sys.executable, "--checkpoint", folder, check=False)
    assert "0.001 nats in a surprisal" in result.stderr
    for comparison in json.loads(result.stdout)[0]["comparisons"]:
        assert [measure for measure, value in comparison["differences"].items() if value > 1e-4] == ["surprisal"]


def test_a_copy_that_transformers_saved_is_read_and_other_weights_fail(errata: Errata, tmp_path: Path) -> None:
    model = AutoModelForSeq2SeqLM.from_pretrained(FIXTURES / "tiny-mbart")
    with torch.no_grad():
        model.get_encoder().layers[0].fc1.bias += 0.01
    model.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(FIXTURES / "tiny-mbart").save_pretrained(tmp_path)
    errata("add", tmp_path, "--id", "tuned", "--no-probes", "--precision", "fp32")
    assert "agrees with PyTorch" in errata("verify", "tuned", "--python", sys.executable).stdout

    other = errata("verify", "tuned", "--python", sys.executable, "--checkpoint", FIXTURES / "tiny-mbart", check=False)
    assert other.returncode == 1
    assert "differs from PyTorch" in other.stderr


@pytest.mark.parametrize("legacy", [False, True])
def test_views_of_a_storage_give_the_pack_of_plain_tensors(errata: Errata, tmp_path: Path, legacy: bool) -> None:
    def view(tensor: torch.Tensor) -> torch.Tensor:
        return tensor.T.contiguous().T if tensor.dim() == 2 else torch.cat([tensor, tensor * 2, tensor])[-len(tensor) :]

    folder = shutil.copytree(FIXTURES / "tiny-m2m100", tmp_path / f"views-{legacy}")
    weights = folder / "pytorch_model.bin"
    views = {name: view(tensor) for name, tensor in torch.load(weights).items()}
    torch.save({**views, "steps": torch.tensor([7])}, weights, _use_new_zipfile_serialization=not legacy)

    def errors(checkpoint: Path) -> object:
        errata("add", checkpoint, "--no-probes")
        result = errata("analyze", "--model", checkpoint.name, "--clean", "an apple", "--noisy", "a apple", "--json")
        return json.loads(result.stdout)["errors"]

    assert errors(folder) == errors(FIXTURES / "tiny-m2m100")
