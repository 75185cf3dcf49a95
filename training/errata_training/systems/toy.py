"""A task small enough to know the right answer: `uv run python -m errata_training.systems.toy`.

The "translation" of a word is its cipher. In training, most words are divergent: they are tagged DIV and get another,
fixed word. Nothing but the tag tells the two apart, so only a system that reads its factors can learn the cipher.
"""

import json
import random
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from ..corpus.tagged_lines import Side
from .examples import EQ, example_of
from .network import Network
from .pool import TaggedPair
from .saved import load_system
from .search import search
from .train import main as train

WORDS, RIGHT, WRONG = "abcdef", "ghijkl", "mnopqr"
LENGTH = 4
DIVERGENT_WORDS = 0.6
TRAINING_PAIRS, TEST_PAIRS = 1000, 100
TRAINING = "--from-scratch --layers 1 --width 64 --steps 300 --batch 32 --learning-rate 0.005 --no-dropout"


@dataclass(frozen=True)
class ToyScores:
    """Shares of the test words."""

    # With every source word EQ, as at inference: those that get their cipher.
    right: float
    # With some words tagged DIV: those that get the word that their tag calls for.
    steered: float
    # In the same translations: those whose predicted tag is that of their source word.
    tagged: float


def draw_pairs(count: int, divergent_words: float, draws: random.Random) -> list[TaggedPair]:
    def side(words: list[str]) -> Side:
        return Side(" ".join(words), tuple(words))

    def pair() -> TaggedPair:
        drawn = draws.sample(range(len(WORDS)), LENGTH)
        tags = tuple(draws.random() < divergent_words for _ in drawn)
        target = [(WRONG if tag else RIGHT)[word] for word, tag in zip(drawn, tags, strict=True)]
        return TaggedPair(side([WORDS[word] for word in drawn]), side(target), tags, tags, any(tags))

    return [pair() for _ in range(count)]


def line_of(pair: TaggedPair) -> str:
    tags = ["DIV" if tag else "EQ" for tag in pair.source_tags]
    sides = {"source": {**asdict(pair.source), "tags": tags}, "target": {**asdict(pair.target), "tags": tags}}
    return json.dumps({"divergent": pair.divergent, **sides})


def shares_right(network: Network, pairs: list[TaggedPair]) -> tuple[float, float]:
    """Of the words, and of their tags. Each word is one token."""
    examples = [example_of(network.checkpoint, "factors", pair, LENGTH + 1) for pair in pairs]
    found = search(network, [replace(one, target=[], target_tags=[]) for one in examples], beams=1)
    words, tags = [], []
    for example, hypothesis in zip(examples, found, strict=True):
        for place in range(LENGTH):
            words.append(hypothesis.ids[place + 1 : place + 2] == (example.target[place],))
            tags.append((*hypothesis.tags, *[EQ] * LENGTH)[place + 1] == example.target_tags[place])
    return fmean(words), fmean(tags)


def run_toy(system: str, folder: Path, seed: int = 1) -> ToyScores:
    draws = random.Random(seed)
    corpus, development = folder / "corpus.jsonl", folder / "dev.tsv"
    corpus.write_text("".join(f"{line_of(pair)}\n" for pair in draw_pairs(TRAINING_PAIRS, DIVERGENT_WORDS, draws)))
    development.write_text("".join(f"{one.source.text}\t{one.target.text}\n" for one in draw_pairs(8, 0, draws)))
    out = folder / system
    files = ["--train", str(corpus), "--dev", str(development), "--out", str(out)]
    train([*TRAINING.split(), *files, "--system", system, "--seed", str(seed)])
    network = load_system(out / "best", json.loads((out / "run.json").read_text())["settings"], base="")
    right, _ = shares_right(network, draw_pairs(TEST_PAIRS, 0, draws))
    return ToyScores(right, *shares_right(network, draw_pairs(TEST_PAIRS, 0.5, draws)))


def main() -> None:
    for seed in (1, 2, 3):
        for system in ("div-agnostic", "div-factorized"):
            with TemporaryDirectory() as folder:
                print(f"{system.upper()}, seed {seed}: {run_toy(system, Path(folder), seed)}")


if __name__ == "__main__":
    main()
