"""A small parallel corpus in which every sentence can take each error."""

from itertools import product
from pathlib import Path

NOUNS = {"dog": "Hund", "man": "Mann", "teacher": "Lehrer", "king": "König"}
PLACES = {"garden": "Garten", "park": "Park", "forest": "Wald"}
WORDS = {"in": "im", "at": "am"}
VERBS = {"sits": "sitzt", "waits": "wartet"}

PAIRS = [
    (f"The {noun} {verb} {word} the {place}.", f"Der {NOUNS[noun]} {VERBS[verb]} {WORDS[word]} {PLACES[place]}.")
    for noun, verb, word, place in product(NOUNS, VERBS, WORDS, PLACES)
]


def write_lines(folder: Path, names: tuple[str, str] = ("corpus.en", "corpus.de")) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, side in zip(names, zip(*PAIRS, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", encoding="utf-8")
    return [folder / name for name in names]
