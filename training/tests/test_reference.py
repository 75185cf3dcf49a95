import json
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import FIXTURES

from errata_training.fixtures.expected import LONG_TEXT, expected, expected_of_language_model
from errata_training.fixtures.language_models import CAUSAL_MODELS, LANGUAGE_MODELS
from errata_training.fixtures.models import MODELS, loadable_copy, write_checkpoint
from errata_training.fixtures.traces import causal_traces, traces
from errata_training.peers.minimal_pairs import total_surprisals
from errata_training.reference.causal import CausalModel
from errata_training.reference.kinds import open_model
from errata_training.reference.method import distance, encode, without_head
from errata_training.refusal import Refusal
from errata_training.stack import Stack
from errata_training.translator.checkpoint import Checkpoint


def test_distance_is_one_minus_linear_cka_over_hidden_dimensions() -> None:
    a, b = torch.randn(2, 32, 1, dtype=torch.float64, generator=torch.Generator().manual_seed(1))
    x, y = a - a.mean(0), b - b.mean(0)
    cka = (x.T @ y).norm() ** 2 / ((x.T @ x).norm() * (y.T @ y).norm())
    assert distance(a[:, 0], b[:, 0]).item() == pytest.approx(1 - cka.item())


def open_tiny(name: str) -> Stack:
    if name in MODELS:
        return Checkpoint(str(FIXTURES / name), MODELS[name].source, MODELS[name].target)
    return open_model(LANGUAGE_MODELS[name].kind, str(FIXTURES / name))


@pytest.mark.parametrize("name", ["tiny-t5", "tiny-bart", "tiny-mbart", "tiny-gpt2", "tiny-mistral", "tiny-bert"])
def test_rerunning_one_layer_equals_a_whole_pass_without_the_head(name: str) -> None:
    checkpoint = open_tiny(name)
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


@pytest.mark.parametrize("name", LANGUAGE_MODELS)
def test_a_language_models_committed_numbers_are_what_pytorch_gives(name: str) -> None:
    def numbers(record: dict[str, Any]) -> dict[str, torch.Tensor]:
        return {key: torch.tensor(record[key]) for key in record.keys() - {"clean", "noisy", "mask", "config"}}

    fresh = expected_of_language_model(FIXTURES / name, LANGUAGE_MODELS[name])
    committed = json.loads((FIXTURES / name / "expected.json").read_bytes())
    ours, theirs = ([*map(numbers, [*one["cases"], *one["variants"].values()])] for one in (fresh, committed))
    torch.testing.assert_close(ours, theirs, atol=2e-5, rtol=1e-5)


def test_committed_causal_traces_are_what_pytorch_gives() -> None:
    committed = json.loads((FIXTURES.parent / "traces" / "tiny-llama.json").read_bytes())
    for ours, theirs in zip(causal_traces(FIXTURES / "tiny-llama"), committed, strict=True):
        assert ours["continued"] == theirs["continued"]
        for measure in ("damage", "words", "knockouts", "parts", "nextDistance", "expected", "surprisal"):
            torch.testing.assert_close(ours[measure], theirs[measure], atol=1e-4, rtol=0)


@pytest.mark.parametrize("name", CAUSAL_MODELS)
@torch.no_grad()
def test_surprisals_add_up_to_the_models_own_loss(name: str) -> None:
    model = CausalModel(str(FIXTURES / name))
    ids = model.ids(LONG_TEXT)
    total = model.model(torch.tensor([ids]), labels=torch.tensor([ids])).loss.item() * (len(ids) - 1)
    assert model.surprisals(ids, encode(model, ids).states[-1]).sum().item() == pytest.approx(total, abs=1e-3)
    assert total_surprisals(model, [LONG_TEXT * 2, LONG_TEXT])[1] == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize("name", ["tiny-gpt2", "tiny-bert"])
def test_a_model_that_does_not_translate_is_not_opened_for_training(name: str) -> None:
    with pytest.raises(Refusal, match=r"which does not translate\. Only a translation model can be fine-tuned"):
        Checkpoint(str(FIXTURES / name), "en", "de")


def test_a_written_checkpoint_has_no_zero_bias_or_unit_norm(tmp_path: Path) -> None:
    model = write_checkpoint(tmp_path, MODELS["tiny-marian"])
    assert all(tensor.std() > 0.01 for tensor in model.state_dict().values())
