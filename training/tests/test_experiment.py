import json
import sys
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import FIXTURES, Errata
from corpus import PAIRS, write_lines

from errata_training.fixtures.models import MODELS, loadable_copy
from errata_training.translator.checkpoint import Checkpoint
from errata_training.translator.translate import probabilities

# The test corpus is English and German, whatever a tiny model or an experiment expects.
ANY_LANGUAGE = "--any-language"
TRAINING = ["--lora", "--steps", 2, "--batch", 4, "--dev-limit", 2]


def experiment_flags(errata: Errata, folder: Path) -> list[object]:
    errata("add", FIXTURES / "tiny-t5", "--no-probes")
    pairs = ",".join(map(str, write_lines(folder)))
    sets = ["--train", pairs, "--dev", pairs, "--test", pairs, "--test-limit", 2, "--beams", "1,2", ANY_LANGUAGE]
    return ["--model", "tiny-t5", *sets, "--out", folder / "out", "--python", sys.executable]


def results_in(folder: Path) -> Any:
    return json.loads((folder / "out" / "experiment.json").read_text())


def stages(log: str) -> list[str]:
    return [line.removeprefix("== ") for line in log.splitlines() if line.startswith("==")]


def test_a_sweep_runs_through_accelerate_and_goes_on(errata: Errata, tmp_path: Path) -> None:
    (config := tmp_path / "accelerate.yaml").write_text(
        "compute_environment: LOCAL_MACHINE\ndistributed_type: 'NO'\nuse_cpu: true\nnum_processes: 1\n"
    )
    sweep = ["diverge", "sweep", *experiment_flags(errata, tmp_path), "--type", "phrase", "--seeds", 1]
    assert stages(errata(*sweep, "--shares", "0", "--accelerate", config, "--", *TRAINING).stderr) == [
        "no corruption, seed 1"
    ]
    [clean] = results_in(tmp_path)["conditions"]
    assert stages(errata(*sweep, "--shares", "100%", "--", *TRAINING).stderr) == ["100% phrase replacement, seed 1"]
    again, corrupted = results_in(tmp_path)["conditions"]
    assert again == clean
    assert corrupted["corrupted"] > len(PAIRS) / 2
    assert corrupted["results"][0]["differences"]["referenceConfidence"]["value"] != 0

    assert "trainingFlags was" in errata(*sweep, "--", "--steps", 3, check=False).stderr
    (tmp_path / "out" / "running.lock").mkdir()
    assert "still working" in errata(*sweep, "--", *TRAINING, check=False).stderr


def test_a_comparison_takes_a_file_of_tags_only_if_it_fits(errata: Errata, tmp_path: Path) -> None:
    flags = experiment_flags(errata, tmp_path)
    lines = errata(
        "diverge", "make", *write_lines(tmp_path), "--type", "phrase", "--share", "50%", ANY_LANGUAGE
    ).stdout.splitlines()
    mistyped = errata("diverge", "compare", *flags, "--", "--stpes", 2, check=False).stderr
    assert mistyped.splitlines()[-1] == "error: In the flags after --: unrecognized arguments: --stpes 2"
    tags = tmp_path / "tags.jsonl"
    compare = ["diverge", "compare", *flags, "--tags", tags, "--seeds", 1, "--systems", "equivalents,div-factorized"]
    tags.write_text("\n".join([*lines[:5], *lines[6:]]))
    assert "line 6: its text is not that of line 6" in errata(*compare, "--", *TRAINING, check=False).stderr
    assert not (tmp_path / "out").exists()

    tags.write_text("\n".join(lines))
    assert "DIV-FACTORIZED" in errata(*compare, "--", *TRAINING).stdout
    results = results_in(tmp_path)
    divergent = sum(json.loads(line)["type"] is not None for line in lines)
    assert 0 < divergent < len(PAIRS)
    assert [one["pairs"] for one in results["conditions"]] == [len(PAIRS) - divergent, len(PAIRS)]
    outputs = tmp_path / "out" / "runs" / "div-factorized" / "seed-1" / "outputs" / "corpus.jsonl"
    [alone] = json.loads(errata("diverge", "measure", outputs, "--json").stdout)["conditions"]
    assert alone["results"] == results["conditions"][1]["results"]

    runs, add = tmp_path / "out" / "runs", ["--variant", "mine", "--no-probes"]
    assert "--variant mine" in errata("add", runs / "equivalents" / "seed-1", *add).stdout
    assert "needs factors" in errata("add", runs / "div-factorized" / "seed-1", *add, check=False).stderr


@pytest.mark.parametrize("name", ["tiny-marian", "tiny-m2m100", "tiny-nllb", "tiny-mbart", "tiny-bart", "tiny-t5"])
def test_errata_gives_a_reference_the_probabilities_that_pytorch_does(
    errata: Errata, tmp_path: Path, name: str
) -> None:
    tiny = MODELS[name]
    errata("add", FIXTURES / name, "--no-probes", "--precision", "fp32")
    model = ["--model", name, "--precision", "fp32", "--target", tiny.target, "--beams", 1]
    test = ["--test", ",".join(map(str, write_lines(tmp_path))), "--test-limit", 3, ANY_LANGUAGE]
    lines = errata("diverge", "measure", *model, *test, "--outputs").stdout.splitlines()
    checkpoint = Checkpoint(str(loadable_copy(FIXTURES / name, tmp_path)), tiny.source, tiny.target)
    assert len(lines) == 3
    for output in map(json.loads, lines):
        ids = checkpoint.target_ids(output["reference"]["text"])
        expected = probabilities(checkpoint, output["source"], ids)[len(checkpoint.target_ids("")) - 1 : -1]
        found = output["reference"]["probabilities"]
        torch.testing.assert_close(torch.tensor(found), torch.tensor(expected), rtol=2e-3, atol=1e-5)


def test_a_reference_names_its_language(errata: Errata, tmp_path: Path) -> None:
    errata("add", FIXTURES / "tiny-t5", "--no-probes")
    source, target = write_lines(tmp_path)
    test = ["--test", f"{source},{target.rename(target.with_suffix('.ro'))}", "--test-limit", 2, "--beams", 1]
    assert "into Romanian" in errata("diverge", "measure", "--model", "tiny-t5", *test, ANY_LANGUAGE).stdout
