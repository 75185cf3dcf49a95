import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
import torch
from conftest import FIXTURES
from corpus import PAIRS, write_lines

from errata_training.fixtures.models import MODELS, loadable_copy
from errata_training.refusal import Refusal
from errata_training.systems.examples import DIV, EQ, all_equivalent, example_of
from errata_training.systems.network import Network
from errata_training.systems.outputs import reference_log_probabilities
from errata_training.systems.pool import Pool, parse_line
from errata_training.systems.search import forced_start, search
from errata_training.systems.task import SystemTask
from errata_training.systems.toy import run_toy
from errata_training.systems.train import main
from errata_training.translator.checkpoint import Checkpoint
from errata_training.translator.translate import probabilities


def record(index: int) -> dict[str, Any]:
    """Every third pair has a DIV noun, and the similarity filter keeps every second."""

    def side(text: str) -> dict[str, Any]:
        words = [*text[:-1].split(), "."]
        tags = ["DIV" if place == 1 and index % 3 == 0 else "EQ" for place in range(len(words))]
        return {"text": text, "words": words, "tags": tags}

    source, target = map(side, PAIRS[index])
    return {"divergent": index % 3 == 0, "similar": index % 2 == 0, "source": source, "target": target}


def write_pool(folder: Path, last: dict[str, Any] | None = None) -> Path:
    records = [*map(record, range(len(PAIRS))), *([last] if last else [])]
    (folder / "pool.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in records))
    return folder / "pool.jsonl"


def flags(out: Path, system: str, *more: object) -> list[str]:
    files = write_lines(out.parent)
    given = ["--system", system, "--model", FIXTURES / "tiny-t5", "--train", write_pool(out.parent), "--dev", *files]
    return [str(flag) for flag in [*given, "--out", out, "--steps", 4, "--batch", 8, "--learning-rate", 0.01, *more]]


@pytest.fixture(params=MODELS)
def checkpoint(request: pytest.FixtureRequest, tmp_path: Path) -> Checkpoint:
    tiny = MODELS[request.param]
    return Checkpoint(str(loadable_copy(FIXTURES / request.param, tmp_path)), tiny.source, tiny.target)


def test_only_the_factorized_system_learns_the_toy_cipher(tmp_path: Path) -> None:
    factorized, agnostic = (run_toy(system, tmp_path) for system in ("div-factorized", "div-agnostic"))
    assert min(factorized.right, factorized.steered, factorized.tagged) > 0.95
    assert max(agnostic.right, agnostic.steered) < 0.6


def test_each_system_selects_its_pairs(tmp_path: Path) -> None:
    pools = [Pool(write_pool(tmp_path), selection, 80) for selection in ("all", "equivalent", "similar")]
    assert [(len(pool), pool.divergent) for pool in pools] == [(48, 16), (32, 0), (24, 8)]
    assert [pair.source.text for pair in pools[1].read([2, 0])] == [PAIRS[4][0], PAIRS[1][0]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tags": ["EQ"]}, "its source has 7 words, but 1 tags"),
        ({"tags": ["eq?"] * 7}, "its source has a tag that is neither"),
        ({"text": "Another sentence."}, "the words of its source are not those of its text"),
        ({"text": f"{PAIRS[0][0]} And more."}, "the words of its source are not those of its text"),
    ],
)
def test_a_bad_line_is_refused_before_any_training(tmp_path: Path, change: dict[str, Any], cause: str) -> None:
    given = flags(tmp_path / "run", "div-agnostic")
    write_pool(tmp_path, {**record(0), "source": {**record(0)["source"], **change}})
    with pytest.raises(Refusal, match=f"line 49: {cause}"):
        main(given)
    assert not (tmp_path / "run").exists()


def test_a_words_tag_goes_to_its_tokens(checkpoint: Checkpoint) -> None:
    pair = parse_line(json.dumps(record(12)).encode())
    assert pair
    example = example_of(checkpoint, "factors", pair, 256)
    for ids, tags, word in [
        (example.source, example.source_tags, "man"),
        (example.target, example.target_tags, "Mann"),
    ]:
        marked = [token for token, tag in zip(ids, tags, strict=True) if tag == DIV]
        assert checkpoint.tokenizer.decode(marked).strip() == word
    tagged = example_of(checkpoint, "token", pair, 256)
    assert (tagged.source[1:], tagged.source_tags) == (example.source, [DIV, *[EQ] * len(example.source)])


def test_new_factors_leave_a_checkpoint_as_it_was(checkpoint: Checkpoint) -> None:
    pairs = [PAIRS[0], ("Thanks!", "Danke!")]
    examples = [all_equivalent(checkpoint.ids(source), checkpoint.target_ids(target)) for source, target in pairs]
    found = reference_log_probabilities(Network(checkpoint, "factors", pretrained=True).eval(), examples)
    for (source, _), example, own in zip(pairs, examples, found, strict=True):
        expected = torch.tensor(probabilities(checkpoint, source, example.target))
        torch.testing.assert_close(torch.tensor(own).exp(), expected, rtol=1e-3, atol=0)


@pytest.mark.parametrize("beams", [1, 3])
def test_the_search_is_that_of_transformers(checkpoint: Checkpoint, beams: int) -> None:
    network = Network(checkpoint, "none", pretrained=True).eval()
    examples = [all_equivalent(checkpoint.ids(text), []) for text in ("Thanks!", "The dog sits.", "No.")]
    # A random model seldom ends a sentence, so a token that it does write is made the end.
    checkpoint.tokenizer.eos_token_id = end = search(network, examples[:1], beams)[0].ids[6]
    checkpoint.model.generation_config = type(checkpoint.model.generation_config)()
    for example, found in zip(examples, search(network, examples, beams), strict=True):
        expected = checkpoint.model.generate(
            torch.tensor([example.source]),
            decoder_start_token_id=network.start,
            forced_bos_token_id=next(iter(forced_start(network)), None),
            suppress_tokens=[network.padding],
            eos_token_id=end,
            max_new_tokens=min(3 * len(example.source) + 10, checkpoint.max_tokens - 1),
            **({"num_beams": beams, "early_stopping": True} if beams > 1 else {}),
        )
        assert list(found.ids) == expected[0].tolist()


def test_a_token_is_predicted_before_its_tag_and_the_tag_before_it_is_read() -> None:
    checkpoint = Checkpoint(str(FIXTURES / "tiny-t5"), "en", "de")
    network = Network(checkpoint, "factors", pretrained=False).eval()
    plain = all_equivalent(checkpoint.ids(PAIRS[0][0]), checkpoint.target_ids(PAIRS[0][1]))
    marked = replace(plain, target_tags=[DIV if place == 2 else EQ for place in range(len(plain.target))])
    before, after = (network([one]).tokens[0] for one in (plain, marked))
    assert [torch.equal(before[step], after[step]) for step in range(5)] == [True, True, True, True, False]


@pytest.mark.parametrize("system", ["div-tagged", "div-factorized"])
def test_a_killed_run_writes_what_a_whole_one_does(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, system: str
) -> None:
    (test := tmp_path / "news.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in PAIRS[:2]))
    more = ["--lora", "--evaluate-every", 2, "--test", test, "--beams", 1, 2]
    scores: list[float | None] = [1, 2, 1, None, 2]

    def evaluate(_: SystemTask) -> float:
        if (score := scores.pop(0)) is None:
            raise KeyboardInterrupt
        return score

    monkeypatch.setattr(SystemTask, "evaluate", evaluate)
    main(flags(tmp_path / "whole", system, *more))
    with pytest.raises(KeyboardInterrupt):
        main(flags(tmp_path / "cut", system, *more))
    main(flags(tmp_path / "cut", system, *more))

    whole, cut = ((tmp_path / run / "outputs" / "news.jsonl").read_text() for run in ("whole", "cut"))
    assert cut == whole
    lines = [json.loads(line) for line in whole.splitlines()]
    assert [(line["source"], line["reference"]["text"]) for line in lines] == PAIRS[:2]
    for hypothesis in lines[0]["hypotheses"]:
        assert len(hypothesis["tokens"]) == len(hypothesis["probabilities"]) > 0
        assert ("tags" in hypothesis) == (system == "div-factorized")
    texts = (tmp_path / "whole" / "outputs" / "news.beam2.txt").read_text().splitlines()
    assert texts == [line["hypotheses"][1]["text"] for line in lines]
