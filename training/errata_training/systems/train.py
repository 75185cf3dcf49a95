"""Trains one of the five systems, and writes its hypotheses and token probabilities."""

import gc
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from accelerate import Accelerator
from transformers.utils.logging import disable_progress_bar

from ..corpus.parallel_text import ParallelText, read_parallel
from ..refusal import Refusal, run_command
from ..trainer.flags import open_for_training, schedule_of
from ..trainer.loop import start_accelerator, train
from ..translator.checkpoint import Checkpoint
from ..translator.examples import usable_examples
from ..translator.parts import train_in_full, train_with_lora
from ..translator.variant_folder import describe_base
from .definitions import SYSTEMS
from .examples import all_equivalent
from .flags import parse_flags
from .network import Network
from .outputs import write_outputs
from .pool import Pool
from .saved import load_system, round_to_bf16, save_system
from .scratch import write_untrained
from .task import SystemTask

RECORDED_FLAGS = ("system", "source", "target", "lora", "batch", "max_words", "label_smoothing", "dev_limit")
SCRATCH_FLAGS = ("layers", "width", "vocabulary")


def read_tests(flags: Namespace) -> dict[str, ParallelText]:
    tests = {paths[0].stem: read_parallel(paths, "test", flags.source) for paths in flags.test}
    if len(tests) < len(flags.test):
        raise Refusal("Two test sets have the same name before the extension, and so would their outputs.")
    return tests


def starting_point(flags: Namespace, pool: Pool, scratch: Path, accelerator: Accelerator) -> Checkpoint:
    if not flags.from_scratch:
        return open_for_training(flags.model, flags, accelerator)
    # All five systems get the whole corpus's vocabulary, so that their token probabilities can be compared.
    whole = pool if SYSTEMS[flags.system].pairs == "all" else Pool(flags.train, "all", flags.max_words)
    torch.manual_seed(flags.seed)
    write_untrained(scratch, whole, flags.vocabulary, flags.layers, flags.width, flags.target)
    return open_for_training(str(scratch), flags, accelerator)


def train_system(flags: Namespace, pool: Pool, development: ParallelText, accelerator: Accelerator) -> dict[str, Any]:
    """Gives the settings that the run recorded."""
    with TemporaryDirectory() as scratch:
        checkpoint = starting_point(flags, pool, Path(scratch), accelerator)
        max_tokens = min(flags.max_tokens, checkpoint.max_tokens)
        held_out = usable_examples(checkpoint, development, max_tokens, quiet=not accelerator.is_main_process)
        settings = {
            "base": None if flags.from_scratch else describe_base(checkpoint, flags.model),
            **{name: getattr(flags, name) for name in RECORDED_FLAGS + (SCRATCH_FLAGS if flags.from_scratch else ())},
            "max_tokens": max_tokens,
            "train": pool.checksum,
            "pairs": len(pool),
            "dev": development.checksum(),
        }
        torch.manual_seed(flags.seed)
        model = checkpoint.model
        checkpoint.model = train_with_lora(model, "all", flags.lora) if flags.lora else train_in_full(model, "all")
        marks, schedule = SYSTEMS[flags.system].marks, schedule_of(flags)
        network = Network(checkpoint, marks, pretrained=not flags.from_scratch)
        task = SystemTask(
            network,
            marks,
            pool,
            [all_equivalent(one.source, one.target) for one in held_out[: flags.dev_limit]],
            flags.batch,
            max_tokens,
            flags.piece_tokens,
            flags.label_smoothing,
            flags.seed,
            save=partial(save_system, network, {**settings, **asdict(schedule)}),
        )
        train(task, schedule, flags.out, settings, accelerator)
    return settings


def try_system(
    flags: Namespace, settings: dict[str, Any], tests: dict[str, ParallelText], accelerator: Accelerator
) -> None:
    network = load_system(flags.out / "best", settings, flags.model, flags.revision).to(accelerator.device)
    if accelerator.mixed_precision == "bf16":
        round_to_bf16(network)
    folder = flags.out / "outputs"
    folder.mkdir(exist_ok=True)
    for name, text in tests.items():
        pairs = usable_examples(network.checkpoint, text, settings["max_tokens"], quiet=False)
        with accelerator.autocast():
            write_outputs(network, pairs, sorted(set(flags.beams)), flags.piece_tokens, folder / name)
        print(f"Wrote {folder / name}.jsonl.", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> None:
    flags = parse_flags(arguments)
    development, tests = read_parallel(flags.dev, "dev", flags.source), read_tests(flags)
    pool = Pool(flags.train, SYSTEMS[flags.system].pairs, flags.max_words)
    disable_progress_bar()
    accelerator = start_accelerator(flags.bf16)
    too_long = f"; {pool.too_long} left out for over {flags.max_words} words a side" if pool.too_long else ""
    used = f"{len(pool)} of {pool.offered} pairs, {pool.divergent} of them divergent{too_long}"
    accelerator.print(f"{flags.system.upper()} learns from {used}.", file=sys.stderr)

    settings = train_system(flags, pool, development, accelerator)
    accelerator.free_memory()
    gc.collect()
    if accelerator.is_main_process and tests:
        try_system(flags, settings, tests, accelerator)
    accelerator.end_training()


if __name__ == "__main__":
    run_command(main)
