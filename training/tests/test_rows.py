import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import FIXTURES, ROOT, Errata
from safetensors.numpy import load_file

READERS = {
    "csv": pd.read_csv,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "parquet": pd.read_parquet,
}
STATES = range(3)


def study(errata: Errata, folder: Path, *flags: object) -> Any:
    errata("add", FIXTURES / "tiny-t5", "--no-probes")
    corpus = ROOT / "fixtures" / "corpora" / "everyday.txt"
    errata("study", corpus, "--model", "tiny-t5", "--limit", 70, "--out", folder / "study.json", *flags)
    return json.loads((folder / "study.json").read_bytes())["results"]


@pytest.mark.parametrize("kind", READERS)
def test_pandas_reads_rows_whose_means_are_the_studys(errata: Errata, tmp_path: Path, kind: str) -> None:
    paths = [tmp_path / f"{name}.{kind}" for name in ("rows", "heads")]
    results = study(errata, tmp_path, "--rows", paths[0], "--head-rows", paths[1])
    rows, heads = map(READERS[kind], paths)
    assert rows["line"].is_monotonic_increasing
    assert rows["type"].value_counts().to_dict() == {name: result["n"] for name, result in results.items()}
    for name, result in results.items():
        own, own_heads = rows[rows["type"] == name], heads[heads["type"] == name]
        for prefix, form in (("", result["standardised"]), ("published_", result)):
            for column, expected in (("distance", form["distance"]), ("control_distance", form["control"])):
                means = [own[f"{prefix}{column}_{state}"].mean() for state in STATES]
                assert means == pytest.approx(expected["meanWord"], abs=1e-5)
            share = (own[f"{prefix}robustness_head_2"] == 3).mean()
            assert share == pytest.approx(form["heads"]["robustnessShare"][1][2], abs=1e-5)
            by_head = own_heads.groupby(["layer", "head"])
            for column, expected in (
                ("gain", form["heads"]["gain"]),
                ("specific_gain", form["paired"]["specificGain"]),
            ):
                np.testing.assert_allclose(by_head[prefix + column].mean().unstack(), expected, atol=1e-5)


def test_states_give_the_rows_distances(errata: Errata, tmp_path: Path) -> None:
    study(errata, tmp_path, "--rows", tmp_path / "rows.csv", "--states", tmp_path / "states.safetensors")
    rows, tensors = pd.read_csv(tmp_path / "rows.csv"), load_file(tmp_path / "states.safetensors")
    assert tensors["line"].tolist() == rows["line"].tolist()
    clean, noisy = ((tensors[side] - tensors["means"]) / tensors["deviations"] for side in ("clean", "noisy"))
    for state in STATES:
        distances = [1 - np.corrcoef(a, b)[0, 1] ** 2 for a, b in zip(clean[:, state], noisy[:, state], strict=True)]
        np.testing.assert_allclose(distances, rows[f"distance_{state}"], atol=1e-4)
