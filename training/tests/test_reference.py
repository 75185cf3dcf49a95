import json
from pathlib import Path

import pytest
import torch
from conftest import FIXTURES

from errata_training.fixtures.expected import expected
from errata_training.fixtures.models import MODELS, loadable_copy, write_checkpoint
from errata_training.fixtures.traces import traces
from errata_training.reference.method import distance, encode, without_head
from errata_training.translator.checkpoint import Checkpoint


def test_distance_is_one_minus_linear_cka_over_hidden_dimensions() -> None:
    a, b = torch.randn(2, 32, 1, dtype=torch.float64, generator=torch.Generator().manual_seed(1))
    x, y = a - a.mean(0), b - b.mean(0)
    cka = (x.T @ y).norm() ** 2 / ((x.T @ x).norm() * (y.T @ y).norm())
    assert distance(a[:, 0], b[:, 0]).item() == pytest.approx(1 - cka.item())


@pytest.mark.parametrize("name", ["tiny-t5", "tiny-bart", "tiny-mbart"])
def test_rerunning_one_layer_equals_a_whole_pass_without_the_head(name: str) -> None:
    checkpoint = Checkpoint(str(FIXTURES / name), MODELS[name].source, MODELS[name].target)
    ids = checkpoint.ids("She ate a apple.")
    whole = encode(checkpoint, ids)
    for layer in (1, 2):
        with checkpoint.masked([(layer, 3)]):
            states = encode(checkpoint, ids).states[layer]
        torch.testing.assert_close(without_head(checkpoint, whole, layer, 3), states)
        assert not torch.allclose(states, whole.states[layer], atol=1e-3)


@pytest.mark.parametrize("name", MODELS)
def test_committed_numbers_are_what_pytorch_gives(name: str, tmp_path: Path) -> None:
    folder = loadable_copy(FIXTURES / name, tmp_path)
    fresh, committed = expected(folder, MODELS[name]), json.loads((folder / "expected.json").read_bytes())
    assert fresh["texts"] == committed["texts"]
    for ours, theirs in zip(fresh["cases"], committed["cases"], strict=True):
        assert ours["ids"] == theirs["ids"]
        for measure in ("states", "attention", "withoutHead", "distance", "influence", "robustness"):
            torch.testing.assert_close(torch.tensor(ours[measure]), torch.tensor(theirs[measure]), atol=2e-5, rtol=1e-5)


@pytest.mark.parametrize("name", ["tiny-t5", "tiny-mbart"])
def test_committed_traces_are_what_pytorch_gives(name: str) -> None:
    committed = json.loads((FIXTURES.parent / "traces" / f"{name}.json").read_bytes())
    for ours, theirs in zip(traces(FIXTURES / name, MODELS[name].source, MODELS[name].target), committed, strict=True):
        for measure in ("output", "damage", "words", "knockouts", "parts", "attention"):
            torch.testing.assert_close(torch.tensor(ours[measure]), torch.tensor(theirs[measure]), atol=1e-4, rtol=0)


def test_a_written_checkpoint_has_no_zero_bias_or_unit_norm(tmp_path: Path) -> None:
    model = write_checkpoint(tmp_path, MODELS["tiny-marian"])
    assert all(tensor.std() > 0.01 for tensor in model.state_dict().values())
