import random
from itertools import islice
from pathlib import Path

import pytest
from corpus import PAIRS, write_lines

from errata_training.corpus.batching import shuffled_batches, within_tokens
from errata_training.corpus.parallel_text import read_parallel
from errata_training.refusal import Refusal


def table(folder: Path, text: str, encoding: str = "utf-8") -> list[Path]:
    (folder / "pairs.tsv").write_bytes(text.encode(encoding))
    return [folder / "pairs.tsv"]


def test_the_three_layouts_give_the_same_pairs(tmp_path: Path) -> None:
    direction = tmp_path / "v1.1" / "en" / "de"
    write_lines(direction / "dev", ("segments.en", "segments.de"))
    rows = table(tmp_path, "".join(f"{source}\t{target}\n" for source, target in PAIRS))
    for paths in (write_lines(tmp_path), rows, [direction], [direction / "dev"]):
        assert read_parallel(paths, "dev").pairs == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffHe said "no\tEr sagte "nein\r\n\r\n\t\r\nYes\tJa',
        'My corpus\n\nSource\tTarget\nHe said "no\tEr sagte "nein\nYes\tJa\n',
        'id\tREFERENCE\tsource\r1\tEr sagte "nein\tHe said "no\r2\tJa \t Yes\r',
        'de\ten\nEr sagte "nein\tHe said "no\nJa\tYes\n',
        '"He said ""no"\t"Er sagte ""nein"\nYes\tJa\n',
        'en\tde\nHe said "no\tEr sagte "nein\t\nYes\tJa\n',
    ],
)
def test_a_table_as_people_save_it(tmp_path: Path, text: str) -> None:
    assert read_parallel(table(tmp_path, text), "train").pairs == [('He said "no', 'Er sagte "nein'), ("Yes", "Ja")]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("Yes,Ja\n", "utf-8", "no line of two tab-separated columns"),
        ("Yes\tJa\nNo\tNein\tNee\n", "utf-8", "line 2: it has 3 columns"),
        ("Yes\tJa\n", "utf-16", "not UTF-8"),
    ],
)
def test_a_bad_table_is_refused(tmp_path: Path, text: str, encoding: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        read_parallel(table(tmp_path, text, encoding), "train")


def test_misaligned_files_are_refused_and_an_empty_side_is_counted(tmp_path: Path) -> None:
    source, target = write_lines(tmp_path)
    target.write_text("Ja\n")
    with pytest.raises(Refusal, match=r"has 48 lines, but .* has 1"):
        read_parallel([source, target], "train")
    source.write_text("Yes\n\nA\u2028B\n", encoding="utf-8")
    target.write_text("Ja\nNein\nC\n\n")
    text = read_parallel([source, target], "train")
    assert (text.pairs, text.one_sided) == ([("Yes", "Ja"), ("A\u2028B", "C")], [2])


@pytest.mark.parametrize("seed", range(20))
def test_batches_resume_anywhere_and_repeat_nothing_in_an_epoch(seed: int) -> None:
    draws = random.Random(seed)
    examples, size, step = range(1, draws.randint(9, 300)), draws.randint(1, 8), draws.randint(0, 400)
    batches = list(islice(shuffled_batches(examples, int, size, seed), 403))
    assert list(islice(shuffled_batches(examples, int, size, seed, step), 3)) == batches[step : step + 3]
    epoch = [example for batch in batches[: len(examples) // size] for example in batch]
    assert len(set(epoch)) == len(epoch) > len(examples) - size

    pieces = within_tokens(epoch, int, 200)
    assert sorted(example for piece in pieces for example in piece) == sorted(epoch)
    assert all(len(piece) == 1 or len(piece) * max(piece) <= 200 for piece in pieces)
