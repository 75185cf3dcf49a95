"""Runs the manual's `sh python` blocks in bash, on tiny checkpoints. manual.test.ts runs its other examples."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import FIXTURES, ROOT

BLOCK = re.compile(r"^```sh python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]

# The tiny stand-ins and budgets come after an example's own flags, so that all of those are still parsed.
PRELUDE = r"""
set -euo pipefail
BRIEFLY="--steps 2 --batch 4 --warmup 0"
npx() { "$@"; }
python() { "$PYTHON" "$@"; }
uv() {
  [ "$1 $2 $3 $4" = "run --project training -m" ]
  case $5 in
    *.finetune) python "${@:4}" --model "$FIXTURES/tiny-t5" --steps 2 --batch 4 --dev-limit 2 ;;
    *.divergence.train) python "${@:4}" --model "$ROOT/fixtures/encoders/minilm" --steps 2 --layers 0 2 ;;
    *) return 1 ;;
  esac
}
errata() {
  local words=() training=() more=() model="--model tiny-t5"
  while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in
      # A public corpus would be downloaded, so a file stands in.
      wmt-train | wmt-dev) words+=(train.en) ;;
      wmt-*-*) words+=("train.${1##*-}") ;;
      t5-small) words+=(tiny-t5) ;;
      *) words+=("$1") ;;
    esac
    shift
  done
  training=(-- "${@:2}" $BRIEFLY)
  case "${words[*]}" in
    add*) more=(--no-probes) ;;
    analyze*) more=($model) ;;
    verify*) more=(--python "$PYTHON") ;;
    reproduce*) more=($model --python "$PYTHON" --epochs 1 "${training[@]}") ;;
    "diverge sweep"* | "diverge compare"*)
      more=($model --python "$PYTHON" --seeds 1 --beams 1 --train mined.tsv --dev mined.tsv --test mined.tsv)
      # Of the default systems, `laser` would download the real sentence encoder.
      [[ "${words[*]}" = *sweep* || "${words[*]}" = *--systems* ]] || more+=(--systems div-tagged)
      [ "${words[1]}" = sweep ] || more+=(--tagger lenient-tagger)
      more+=(--test-limit 2 "${training[@]}") ;;
  esac
  node "$ROOT/dist/cli/main.js" "${words[@]}" "${more[@]}"
}
errata add "$FIXTURES/tiny-t5"
"""

PEOPLE = [("The man", "Der Mann", "L'homme"), ("The teacher", "Der Lehrer", "Le professeur")]
PEOPLE += [("The king", "Der König", "Le roi"), ("The dog", "Der Hund", "Le chien")]
DEEDS = [("waits", "wartet", "attend"), ("sleeps", "schläft", "dort"), ("plays", "spielt", "joue")]
PLACES = [("in the garden.", "im Garten.", "dans le jardin."), ("at the station.", "am Bahnhof.", "à la gare.")]
SENTENCES = [
    dict(zip(("en", "de", "fr"), map(" ".join, zip(person, deed, place, strict=True)), strict=True))
    for person in PEOPLE
    for deed in DEEDS
    for place in PLACES
]
REFRESD = "equivalent\t-\tthe dog\tle chien\t0 0\t0 0\n" * 2 + "divergent\t-\tthe dog\tle roi\t0 3\t0 3\n" * 2


def write_stand_ins(folder: Path) -> None:
    files = {"REFreSD_rationale": REFRESD, "mined.tsv": "".join(f"{one['en']}\t{one['fr']}\n" for one in SENTENCES)}
    for language in ("en", "de", "fr"):
        for part in ("train", "dev", "test"):
            text = "".join(f"{one[language]}\n" for one in SENTENCES)
            files[f"{part}.{language}"] = files[f"europarl-st/v1.1/en/de/{part}/segments.{language}"] = text
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "public/adapters/t5-small/noise-prep").mkdir(parents=True)
    (folder / "fixtures").symlink_to(ROOT / "fixtures")
    # The random tagger calls every pair divergent, which would leave EQUIVALENTS nothing to learn from.
    settings = shutil.copytree(ROOT / "fixtures/taggers/aligned", folder / "lenient-tagger") / "tagger.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "thresholds": {"pair": 100, "word": 0}}))


@pytest.fixture(scope="module")
def bytecode(tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """The examples start Python many times, and compiling PyTorch's modules is most of a start."""
    return {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("bytecode"))}


@pytest.mark.skipif(not shutil.which("bash"), reason="The examples are for bash.")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page: Path, tmp_path: Path, bytecode: dict[str, str]) -> None:
    write_stand_ins(tmp_path)
    script = PRELUDE + "".join(BLOCK.findall(page.read_text("utf-8")))
    paths = {"ROOT": ROOT, "FIXTURES": FIXTURES, "PYTHON": sys.executable, "ERRATA_HOME": tmp_path / "home"}
    environment = {**os.environ, **bytecode, **{name: str(path) for name, path in paths.items()}, "HF_HUB_OFFLINE": "1"}
    result = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr[-3000:]
