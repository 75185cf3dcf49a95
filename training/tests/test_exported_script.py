import json
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import FIXTURES, Errata
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSeq2SeqLM

from errata_training.fixtures.models import MODELS, loadable_copy

TAIL = ''' at 10:30,\n"""he's \\n ${x} {y} \U0001f438""" and ''\' books\\\n'''
CLEAN, NOISY = f'She said "an apple" to the{TAIL}', f'She said "a apple" the{TAIL.replace("books", "book")}'


Check = Callable[[list[str], list[str]], None]


PrintedBy = Callable[[list[str], list[str]], tuple[dict[str, Any], Any]]


@pytest.fixture
def printed_by(
    errata: Errata, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> PrintedBy:
    """Exports a command's script and runs it with these arguments. Gives its names, and what it printed."""

    def run(command: list[str], arguments: list[str]) -> tuple[dict[str, Any], Any]:
        script = tmp_path / "analysis.py"
        script.write_text(errata(*command, "--python").stdout, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", [str(script), *arguments])
        # The script turns gradients off; leaving this block restores them.
        with torch.enable_grad():
            names = runpy.run_path(str(script))
        return names, json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def check(errata: Errata, printed_by: PrintedBy) -> Check:
    """Holds the script of an analysis with these flags to Errata's own numbers."""

    def run(flags: list[str], arguments: list[str]) -> None:
        command = ["analyze", "--precision", "fp32", "--clean", CLEAN, "--noisy", NOISY, *flags]
        names, output = printed_by(command, arguments)
        assert (names["CLEAN"], names["NOISY"]) == (CLEAN, NOISY)

        analysis = json.loads(errata(*command, "--json").stdout)
        assert ("surprisal" in output) == (analysis["model"]["kind"] == "causal")
        for side, surprisals in analysis.get("surprisal", {}).items():
            assert output["surprisal"][side] == pytest.approx(surprisals, abs=1e-3)
        printed, analysed = output["errors"], analysis["errors"]
        assert len(printed) == 3
        for theirs, ours in zip(printed, analysed, strict=True):
            assert theirs["word"] == ours["word"]
            for actual, expected in ((theirs, ours), (theirs["standardised"], ours["standardised"])):
                assert actual["distance"] == pytest.approx(expected["distance"], abs=1e-4)
                for measure in ("influence", "robustness", "attention"):
                    assert actual[measure] == [row and pytest.approx(row, abs=1e-4) for row in expected[measure]]

    return run


@pytest.mark.parametrize("name", MODELS)
def test_script_prints_the_analysis(errata: Errata, check: Check, name: str, tmp_path: Path) -> None:
    errata("add", FIXTURES / name, "--no-probes", "--precision", "fp32")
    mask = ["--mask", "1.*,2.2,2.ff", "--mask-both"] if name == "tiny-t5" else ["--mask", "1.2"]
    folder = [str(loadable_copy(FIXTURES / name, tmp_path))] if MODELS[name].files == "legacy" else []
    check(["--model", name, *mask], folder)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("tiny-gpt2", ["--mask", "1.2,2.ff", "--mask-both"]),
        ("tiny-mistral", ["--mask", "1.2", "--after", "2"]),
        ("tiny-neox", []),
        ("tiny-bert", ["--mask", "1.2,1.ff", "--ablation", "mean"]),
        ("tiny-roberta", ["--after", "1"]),
        ("tiny-xlm-r", []),
    ],
)
def test_script_prints_a_language_models_analysis(errata: Errata, check: Check, name: str, flags: list[str]) -> None:
    errata("add", FIXTURES / name, "--no-probes", "--precision", "fp32")
    check(["--model", name, *flags], [])


def test_script_loads_an_adapter(errata: Errata, check: Check, tmp_path: Path) -> None:
    base = AutoModelForSeq2SeqLM.from_pretrained(FIXTURES / "tiny-t5")
    lora = LoraConfig(r=2, target_modules=["q", "v"], init_lora_weights=False)
    torch.manual_seed(1)
    get_peft_model(base, lora).save_pretrained(str(tmp_path / "random"))
    for folder in (FIXTURES / "tiny-t5", tmp_path / "random"):
        errata("add", folder, "--no-probes", "--precision", "fp32")
    check(["--model", "tiny-t5", "--variant", "random"], [])


@pytest.mark.parametrize(
    ("name", "ablation"),
    [
        ("tiny-flan-t5", "mean"),
        ("tiny-bart", "zero"),
        ("tiny-nllb", "mean"),
        ("tiny-gpt2", "zero"),
        ("tiny-qwen3", "mean"),
    ],
)
def test_script_prints_the_trace(errata: Errata, printed_by: PrintedBy, name: str, ablation: str) -> None:
    errata("add", FIXTURES / name, "--no-probes", "--precision", "fp32")
    pair = ["--clean", "She put an apple on the old books.", "--noisy", "She put a apple the old book too."]
    flags = [*pair, "--model", name, "--precision", "fp32", "--mask", "1.2,1.ff", "--ablation", ablation]
    _, theirs = printed_by(["trace", *flags], [])
    ours = json.loads(errata("trace", *flags, "--json").stdout)
    assert ours["damage"] > 0.01
    for field in ("damage", "patched", "knockedOut", "knockedOutFeedForward", "patchedHeads", "patchedFeedForward"):
        torch.testing.assert_close(torch.tensor(theirs[field]), torch.tensor(ours[field]), atol=1e-3, rtol=0)
    analysed = json.loads(errata("analyze", *flags, "--json").stdout)["errors"][0]
    for field in ("distance", "robustness"):
        torch.testing.assert_close(
            torch.tensor(theirs["errors"][0][field]), torch.tensor(analysed[field]), atol=1e-4, rtol=0
        )
