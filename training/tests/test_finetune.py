import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import FIXTURES, ROOT, Errata
from corpus import write_lines
from filelock import FileLock
from safetensors.torch import load_file
from torch import Tensor

from errata_training.finetune.task import TranslationTask
from errata_training.finetune.train import main
from errata_training.refusal import Refusal
from errata_training.translator.checkpoint import Checkpoint

LANGUAGES = {"tiny-mbart": ["en_XX", "de_DE"], "tiny-nllb": ["eng_Latn", "deu_Latn"]}
TRANSLATORS = sorted(
    path.parent.name
    for path in FIXTURES.glob("tiny-*/config.json")
    if json.loads(path.read_text()).get("is_encoder_decoder")
)


def flags(out: Path, *more: object, model: str = "tiny-t5") -> list[str]:
    files = write_lines(out.parent)
    source, target = LANGUAGES.get(model, ["en", "de"])
    usual = ["--steps", 4, "--evaluate-every", 2, "--batch", 8, "--select", "loss", "--learning-rate", 0.01]
    given = ["--model", FIXTURES / model, "--source", source, "--target", target, "--train", *files, "--dev", *files]
    return [str(flag) for flag in [*given, "--out", out, *usual, *more]]


def adapter_of(out: Path) -> dict[str, Tensor]:
    return load_file(out / "best" / "adapter_model.safetensors")


def scores_of(out: Path) -> list[float]:
    return [entry["score"] for entry in json.loads((out / "run.json").read_text())["scores"]]


@pytest.mark.parametrize("model", TRANSLATORS)
def test_every_family_learns(errata: Errata, tmp_path: Path, model: str) -> None:
    folder = FIXTURES / model
    if model == "tiny-marian":
        with pytest.raises(Refusal, match="errata models copy"):
            main(flags(tmp_path / "run", model=model))
        errata("add", folder, "--no-probes")
        errata("models", "copy", model, folder := tmp_path / "copy")
    main(flags(tmp_path / "run", "--part", "all", "--no-dropout", "--model", folder, model=model))
    first, second = scores_of(tmp_path / "run")
    assert second > first


@pytest.mark.parametrize("model", ["tiny-t5", "tiny-mbart"])
@pytest.mark.parametrize(
    ("part", "changed", "kept"),
    [
        ("encoder", r"encoder\.(block|layers)", r"decoder\.|shared"),
        ("decoder", r"decoder\..*(SelfAttention|self_attn)", r"^(model\.)?encoder\.|shared"),
        ("cross-attention", "EncDecAttention|encoder_attn", r"SelfAttention|self_attn|DenseRelu|fc1|shared"),
        ("all", "shared", "^$"),
    ],
)
def test_only_the_chosen_part_changes(tmp_path: Path, model: str, part: str, changed: str, kept: str) -> None:
    main(flags(tmp_path / "run", "--part", part, "--steps", 1, model=model))
    source, target = LANGUAGES.get(model, ["en", "de"])
    before, after = (
        dict(Checkpoint(str(folder), source, target).model.named_parameters())
        for folder in (FIXTURES / model, tmp_path / "run" / "best")
    )
    moved = [name for name in before if not torch.equal(before[name], after[name])]
    assert any(re.search(changed, name) for name in moved)
    assert [name for name in moved if re.search(kept, name)] == []


def test_the_best_score_is_kept_and_a_killed_run_ends_as_a_whole_one(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    # The second evaluation is the best. None stands for a kill, which loses the steps since the last save.
    scores: list[float | None] = [1, 3, 2, 1, None, 3, 2]
    seen: list[Tensor] = []

    def evaluate(task: TranslationTask) -> float:
        if (score := scores.pop(0)) is None:
            raise KeyboardInterrupt
        seen.append(next(value for name, value in task.model.named_parameters() if "lora_B" in name).clone())
        return score

    monkeypatch.setattr(TranslationTask, "evaluate", evaluate)
    main(flags(tmp_path / "whole", "--lora", "--steps", 6))
    with pytest.raises(KeyboardInterrupt):
        main(flags(tmp_path / "cut", "--lora", "--steps", 6))
    main(flags(tmp_path / "cut", "--lora", "--steps", 6))

    assert scores_of(tmp_path / "cut") == [1, 3, 2]
    torch.testing.assert_close(seen[3:], seen[:3], rtol=0, atol=0)
    kept = adapter_of(tmp_path / "cut").values()
    assert [any(torch.equal(value, one) for value in kept) for one in seen[3:]] == [False, True, False]


def test_two_processes_train_what_one_does(tmp_path: Path) -> None:
    # Pieces of one or two pairs, so that the processes take unequal numbers of them.
    more: list[Any] = ["--lora", "--no-dropout", "--batch", 7, "--piece-tokens", 90]
    main(flags(tmp_path / "one", *more))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        "--cpu",
        "--num_machines",
        "2",
        "--num_processes",
        "2",
    ]
    address = ["--main_process_ip", "127.0.0.1", "--main_process_port", str(port)]
    training = ["-m", "errata_training.finetune", *flags(tmp_path / "two", *more)]
    machines = [
        subprocess.Popen(
            [*launch, *address, "--machine_rank", rank, *training],
            cwd=ROOT / "training",
            env={**os.environ, "RANK": rank, "WORLD_SIZE": "2"},
        )
        for rank in "01"
    ]
    assert [machine.wait(300) for machine in machines] == [0, 0]
    torch.testing.assert_close(adapter_of(tmp_path / "two"), adapter_of(tmp_path / "one"), atol=2e-4, rtol=0)


def test_a_folder_in_use_or_a_wrong_language_is_refused(tmp_path: Path) -> None:
    out = tmp_path / "run"
    main(flags(out, "--lora"))
    kept = adapter_of(out)
    refused = {
        "by another run: lora was 8, not 4": flags(out, "--lora", 4),
        "by another run: base was": flags(out, "--lora", model="tiny-flan-t5"),
        "holds files that are not a run's": flags(out / "best"),
        "is an adapter": flags(tmp_path / "other", "--model", out / "best"),
        'no language "de".*deu_Latn': flags(tmp_path / "other", "--target", "de", model="tiny-nllb"),
    }
    for cause, given in refused.items():
        with pytest.raises(Refusal, match=cause):
            main(given)
    with FileLock(out / "run.lock"), pytest.raises(Refusal, match="still going"):
        main(flags(out, "--lora"))
    torch.testing.assert_close(adapter_of(out), kept)
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize("more", [["--lora", "--part", "all"], []], ids=["adapter", "whole"])
def test_errata_adds_the_result_as_a_variant(errata: Errata, tmp_path: Path, more: list[str]) -> None:
    out = tmp_path / f"tuned{len(more)}"
    main(flags(out, *more, "--select", "bleu", "--dev-limit", 4, model="tiny-mbart"))
    for folder in (FIXTURES / "tiny-mbart", out):
        errata("add", folder, "--no-probes", "--precision", "fp32")
    verified = errata("verify", "tiny-mbart", "--variant", out.name, "--python", sys.executable)
    assert "agrees with PyTorch" in verified.stdout


def test_an_adapter_over_a_tuned_decoder_is_not_taken_for_the_originals(errata: Errata, tmp_path: Path) -> None:
    main(flags(tmp_path / "first", "--part", "cross-attention"))
    main(flags(tmp_path / "second", "--lora", "--model", tmp_path / "first" / "best"))
    errata("add", FIXTURES / "tiny-t5", "--no-probes")
    refusal = errata("add", tmp_path / "second", "--base", "tiny-t5", check=False).stderr
    assert "another base: it was trained from first" in refusal
