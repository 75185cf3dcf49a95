"""The types of the training commands' flags, and the flags of those that train a translation model."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from accelerate import Accelerator

from ..refusal import Refusal
from ..translator.checkpoint import Checkpoint
from .loop import Schedule

FULL_RATE, LORA_RATE = 5e-5, 1e-3


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f'"{text}" is not a whole number of 0 or more.')
    return int(text)


def positive_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f'"{text}" is not a whole number of 1 or more.')
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError(f'"{text}" is not a number above 0.')
    return float(text)


def share(text: str) -> float:
    if not 0 <= float(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a number from 0 to under 1.')
    return float(text)


def add_training_flags(parser: ArgumentParser, target: str) -> None:
    add = parser.add_argument
    add("--model", default="google-t5/t5-small", help="a hub id or a folder (default: %(default)s)")
    add("--revision", help="of a hub model (default: main)")
    add("--source", default="en", help="the model's name for the language, such as eng_Latn (default: en)")
    add("--target", default=target, help="the same for the target (default: %(default)s)")
    add("--out", type=Path, required=True, help="a new folder, or that of a stopped run to go on with")
    add("--lora", type=positive_count, nargs="?", const=8, metavar="RANK", help="train an adapter (default rank: 8)")
    add("--steps", type=positive_count, default=5000, help="(default: %(default)s)")
    add("--batch", type=positive_count, default=64, help="pairs a step, over all processes (default: %(default)s)")
    add("--learning-rate", type=rate, help=f"(default: {FULL_RATE}, or {LORA_RATE} with --lora)")
    add("--warmup", type=count, default=0, help="steps over which the rate rises (default: %(default)s)")
    add("--evaluate-every", type=positive_count, default=500, metavar="STEPS", help="(default: %(default)s)")
    add("--dev-limit", type=positive_count, metavar="N", help="score only the first N development pairs")
    add("--max-tokens", type=positive_count, default=256, help="leave out longer pairs (default: %(default)s)")
    add("--piece-tokens", type=positive_count, default=2048, help="tokens in memory at once (default: %(default)s)")
    add("--no-dropout", dest="dropout", action="store_false", help="which is much faster on a CPU")
    add("--bf16", action="store_true", help="multiply in bfloat16, on hardware that has it")
    add("--seed", type=count, default=1, help="(default: 1)")


def schedule_of(flags: Namespace) -> Schedule:
    learning_rate = flags.learning_rate or (LORA_RATE if flags.lora else FULL_RATE)
    return Schedule(
        flags.steps, learning_rate, flags.evaluate_every, flags.warmup, dropout=flags.dropout, seed=flags.seed
    )


def open_for_training(name: str, flags: Namespace, accelerator: Accelerator) -> Checkpoint:
    if (Path(name) / "adapter_config.json").exists():
        raise Refusal(f"{name} is an adapter. Give its base with --model.")
    if name.startswith((".", "/")) and not Path(name).is_dir():
        raise Refusal(f"There is no folder {name}.")
    # On a CPU, the fused attention's backward pass is several times slower than the plain one.
    attention = "eager" if accelerator.device.type == "cpu" else None
    return Checkpoint(name, flags.source, flags.target, attention=attention, revision=flags.revision)
