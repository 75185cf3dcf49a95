"""The flags that train one system. As a command, it only checks them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..refusal import Refusal, run_command
from ..trainer.flags import add_training_flags, positive_count, share
from .definitions import SYSTEMS
from .scratch import HEAD_WIDTH

SCRATCH_DEFAULTS = {"steps": 50_000, "batch": 128, "learning_rate": 3e-4, "label_smoothing": 0.1}
SCRATCH_WARMUP = 0.08


def parse_flags(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="python -m errata_training.systems.train",
        description="Trains one of the five systems, and writes its hypotheses and token probabilities.",
        epilog="With --from-scratch the defaults are --steps 50000 --batch 128 --learning-rate 0.0003 "
        "--label-smoothing 0.1, and a warm-up of 8% of the steps.",
    )
    add = parser.add_argument
    add("--system", type=str.lower, choices=SYSTEMS, required=True)
    add("--train", type=Path, required=True, help="JSON lines from `errata diverge tag` or `make`")
    add("--dev", type=Path, nargs="+", required=True, help="source and target files, or a TSV")
    add("--test", type=Path, nargs="+", action="append", default=[], help="the same; repeat it for each test set")
    add("--beams", type=positive_count, nargs="+", default=[1, 5, 10], help="(default: 1 5 10)")
    add("--max-words", type=positive_count, default=80, help="leave out longer training pairs (default: %(default)s)")
    add("--label-smoothing", type=share, default=0.0, help="(default: 0)")
    add("--from-scratch", action="store_true", help="start from a new Transformer, not from --model")
    add("--layers", type=positive_count, default=6, help="of its encoder, and of its decoder (default: %(default)s)")
    add("--width", type=positive_count, default=512, help="its width (default: %(default)s)")
    add("--vocabulary", type=positive_count, default=8000, help="its BPE pieces (default: %(default)s)")
    add_training_flags(parser, target="fr")
    flags = parser.parse_args(arguments)
    if not flags.from_scratch:
        return flags
    if flags.lora:
        raise Refusal("--lora adapts a trained model, so it cannot go with --from-scratch.")
    if flags.width % HEAD_WIDTH:
        raise Refusal(f"--width must be a multiple of {HEAD_WIDTH}, the width of a head.")
    parser.set_defaults(**SCRATCH_DEFAULTS)
    parser.set_defaults(warmup=round(SCRATCH_WARMUP * parser.parse_args(arguments).steps))
    return parser.parse_args(arguments)


def main() -> None:
    parse_flags([*sys.argv[1:], "--system", "laser", "--train", "-", "--dev", "-", "--out", "-"])


if __name__ == "__main__":
    run_command(main)
