import json
import shutil
import sys
from pathlib import Path

import pytest
from conftest import FIXTURES, Errata
from corpus import write_lines

# COMET's package, as far as we call it. Its score is the share of 100 characters that the translation fills.
STAND_IN = """
from types import SimpleNamespace

def download_model(name):
    print("Libraries print.")
    if name != "Unbabel/wmt22-comet-da":
        raise KeyError(name)

def predict(samples, **_):
    assert all(one["src"].startswith("The") and one["ref"].startswith("Der") for one in samples)
    return SimpleNamespace(scores=[len(one["mt"]) / 100 for one in samples])

def load_from_checkpoint(path):
    return SimpleNamespace(predict=predict)
"""


@pytest.fixture
def comet(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> list[str]:
    (tmp_path / "comet.py").write_text(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return ["--comet-python", sys.executable, "--comet"]


def test_comet_joins_a_study(errata: Errata, tmp_path: Path, comet: list[str]) -> None:
    source, target = write_lines(tmp_path)
    errata("add", FIXTURES / "tiny-marian", "--no-probes")
    study = ["study", source, "--model", "tiny-marian", "--reference", target, "--out", tmp_path / "study.json"]
    assert "COMET|Unbabel/wmt22-comet-da" in errata(*study, "--limit", 1, "--error", "prep", *comet).stdout
    [row] = json.loads((tmp_path / "study.json").read_text())["robustness"]["rows"]
    translation = errata("translate", source.read_text().split("\n")[0], "--model", "tiny-marian", "--beams", 1).stdout
    assert row["comet"]["clean"] == len(translation.rstrip("\n"))
    assert row["comet"]["difference"] == row["comet"]["clean"] - row["comet"]["noisy"]
    assert "cannot be downloaded" in errata(*study, *comet, "no/such-model", check=False).stderr


def test_the_protocol_runs_and_goes_on(errata: Errata, tmp_path: Path) -> None:
    errata("add", FIXTURES / "tiny-marian", "--no-probes")
    direction = tmp_path / "en" / "de"
    source, target = write_lines(direction / "train", ("segments.en", "segments.de"))
    # A random model scores 0 on real references, which leaves MORPHEUS nothing to lower.
    target.write_text(errata("translate", "--file", source, "--model", "tiny-marian", "--beams", 1).stdout)
    for part in ("dev", "test"):
        shutil.copytree(direction / "train", direction / part)
    out = tmp_path / "trial"

    def reproduce(*more: object, check: bool = True) -> str:
        usual = ["--model", "tiny-marian", "--train", direction, "--out", out, "--limit", 20, "--epochs", 2]
        training = ["--python", sys.executable, "--", "--lora", "--steps", 2, "--batch", 4, "--select", "loss"]
        return errata("reproduce", *usual, "--error", "prep,morpheus", *more, *training, check=check).stderr

    assert reproduce().count("== Fine-tuning") == 3
    report = (out / "report.md").read_text()
    study = json.loads((out / "studies" / "noise-morpheus.morpheus.json").read_text())
    assert study["model"]["id"] == "tiny-marian~trial-noise-morpheus"
    distances = " | ".join(f"{value:.3f}" for value in study["results"]["morpheus"]["distance"]["meanWord"])
    assert f"| Noise-Finetuned | {distances} |" in report.split("## Errors: MORPHEUS")[1]
    assert "| Paper: Noise-Finetuned |" in report
    assert "OPUS-MT en-de on Europarl-ST, since it has none for this model" in report

    shutil.rmtree(out / "probes")
    (out / "studies" / "clean.prep.json").unlink()
    stages = [line for line in reproduce().splitlines() if line.startswith("==")]
    assert stages == ["== Probes of clean for prep", "== Study and scores of clean for prep"]
    assert (out / "report.md").read_text() == report
    assert "seed was 1, not 2" in reproduce("--seed", 2, check=False)
