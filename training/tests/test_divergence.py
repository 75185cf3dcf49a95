import contextlib
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import ROOT, Errata
from safetensors.torch import load_file

from errata_training.divergence.calibration import best_scale, best_threshold, calibrate
from errata_training.divergence.model import Settings, Tagger
from errata_training.divergence.refresd import read_even_rows
from errata_training.divergence.synthetic import read_families
from errata_training.divergence.task import Remembering, TaggerTask
from errata_training.divergence.train import main
from errata_training.refusal import Refusal

ENCODERS = ROOT / "fixtures" / "encoders"
STORED = ROOT / "fixtures" / "stored"
WORDS = ["the", "train", "school", "garden", "house", "river", "table", "bank", "letter", "window"]


@pytest.fixture(autouse=True)
def one_thread() -> Iterator[None]:
    """Over matrices this small, threads only wait for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def side(words: list[str], divergent: int | None = None) -> dict[str, Any]:
    tags = ["DIV" if index == divergent else "EQ" for index in range(len(words))]
    return {"text": " ".join(words), "words": words, "tags": tags}


@pytest.fixture(scope="module")
def copies(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The target copies the source, but for one word."""
    draws = random.Random(1)
    lines = []
    for _ in range(200):
        *words, other = draws.sample(WORDS, 5)
        place = draws.randrange(4)
        source = side([*words[:place], other, *words[place + 1 :]], place)
        sides = {"original": side(words), "source": source, "target": side(words, place)}
        lines.append(json.dumps({"version": 1, "type": "lexical", **sides}))
    path = tmp_path_factory.mktemp("data") / "copies.jsonl"
    path.write_text("\n".join(lines))
    return path


def train(data: Path, out: Path, flags: str, encoder: str = "minilm") -> Any:
    main(["--train", str(data), "--out", str(out), "--model", str(ENCODERS / encoder), *flags.split()])
    return json.loads((out / "best" / "tagger.json").read_text())


def test_it_learns_to_find_the_changed_word(copies: Path, tmp_path: Path) -> None:
    scores = train(copies, tmp_path, "--steps 400 --batch 16 --layers 0")["training"]["development_f1"]
    assert min(scores.values()) > 0.95


def test_a_stopped_run_ends_as_an_unbroken_one(copies: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    flags = "--steps 4 --batch 4 --evaluate-every 2 --lora 2"
    train(copies, tmp_path / "whole", flags)
    batches = TaggerTask.batches
    with monkeypatch.context() as patch:
        patch.setattr(TaggerTask, "batches", lambda task, first: (next(batches(task, step)) for step in range(3)))
        with pytest.raises(StopIteration):
            train(copies, tmp_path / "cut", flags)
    assert json.loads((tmp_path / "cut" / "run.json").read_text())["step"] == 2
    train(copies, tmp_path / "cut", flags)
    whole, cut = (torch.load(tmp_path / name / "state.pt")["weights"] for name in ("whole", "cut"))
    torch.testing.assert_close(cut, whole)


def test_the_papers_form_goes_from_make_to_tag(errata: Errata, tmp_path: Path) -> None:
    corpus, data = tmp_path / "pairs.tsv", tmp_path / "made.jsonl"
    corpus.write_text(
        "She ate an apple in the garden.\tElle a mangé une pomme dans le jardin.\n"
        "The teacher put three books on the table.\tLe professeur a posé trois livres sur la table.\n",
        encoding="utf-8",
    )
    data.write_text(errata("diverge", "make", corpus).stdout, encoding="utf-8")
    best = tmp_path / "run" / "best"
    train(data, best.parent, "--form joined --steps 2", "bert")
    assert all(weights.any() for weights in load_file(best / "adapter_model.safetensors").values())
    with contextlib.chdir(ROOT):
        for tagger in (best, STORED / "tagger-v1"):
            assert len(errata("diverge", "tag", corpus, "--tagger", tagger).stdout.splitlines()) == 2


def test_only_the_encoder_runs_in_16_bits(copies: Path) -> None:
    base = {"repository": str(ENCODERS / "minilm"), "revision": "main"}
    model = Remembering(Tagger(Settings(base, "aligned", [2], adapter=False), rank=0))
    pair = read_families([copies])[0].members[1].pair
    with torch.autocast("cpu", torch.bfloat16):
        logits = model([pair])
    assert logits.pairs.dtype == model.kept[pair][0].features.dtype == torch.float32


def test_the_stored_file_opens_and_its_forms_of_one_pair_are_a_family() -> None:
    families = read_families([STORED / "synthetic-v1.jsonl"] * 2)
    assert [[member.divergent for member in family.members] for family in families] == [[False, True, True]] * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"tags": ["', '"tags": ["EQ", "', "its source has 4 words, but 5 tags"),
        ('"DIV"', '"BAD"', "its source has a tag that is neither"),
        ('"words": ["', '"words": ["x', "the words of its original are not"),
        ('"version": 1', '"version": 2', "it has format version 2"),
        ("}}", "", "it is not a line that"),
    ],
)
def test_a_bad_line_is_refused_before_training(copies: Path, tmp_path: Path, old: str, new: str, message: str) -> None:
    good, other, *_ = copies.read_text().splitlines()
    (tmp_path / "bad.jsonl").write_text(f"{good}\n{other.replace(old, new)}\n")
    with pytest.raises(Refusal, match=f"bad.jsonl, line 2: {message}"):
        train(tmp_path / "bad.jsonl", tmp_path / "run", "")
    assert not (tmp_path / "run").exists()


def test_only_the_even_rows_of_refresd_are_read(tmp_path: Path) -> None:
    rows = [f"divergent\tunrelated\trow {row}\tligne\t1 2\t3" for row in range(3)]
    (tmp_path / "rationale").write_text("\n".join(["#binary_label", *rows]))
    even = read_even_rows(tmp_path / "rationale")
    assert [labelled.pair[0].text for labelled in even] == ["row 0", "row 2"]
    assert even[0].tags == ((False, True), (True,))


def test_the_threshold_is_midway_and_never_parts_equal_logits() -> None:
    threshold, score = best_threshold(torch.tensor([0.0, 1, 1, 1, 3]), torch.tensor([False, False, True, True, True]))
    assert threshold == 0.5
    assert score == pytest.approx(0.6 * 6 / 7 + 0.4 * 2 / 3)


def test_the_scale_makes_a_score_a_chance_and_the_safe_threshold_spares_translations() -> None:
    draws = torch.Generator().manual_seed(1)
    margins = 8 * torch.randn(4000, generator=draws)
    divergent = torch.rand(4000, generator=draws) < (margins / 4).sigmoid()
    assert best_scale(margins, divergent) == pytest.approx(1 / 4, rel=0.1)
    found: Any = calibrate(margins, divergent, margins[~divergent])
    assert 0.05 < ((found["scale"] * margins[~divergent]).sigmoid() > found["safe"]).float().mean() < 0.07
    assert sum(found["translations"]) == pytest.approx(1, abs=0.001)
