"""Fine-tunes a translation model, with the paper's settings unless told otherwise."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from ..corpus.parallel_text import read_parallel
from ..refusal import Refusal
from ..trainer.flags import add_training_flags, open_for_training, schedule_of
from ..trainer.loop import start_accelerator, train
from ..translator.examples import usable_examples
from ..translator.parts import PARTS, train_in_full, train_with_lora
from ..translator.variant_folder import describe_base, save_variant
from .task import TranslationTask


def parse_flags(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="python -m errata_training.finetune", description=__doc__)
    add_training_flags(parser, target="de")
    add = parser.add_argument
    add("--train", type=Path, nargs="+", required=True, help="source and target files, a TSV, or Europarl-ST's en/de")
    add("--dev", type=Path, nargs="+", help="the same for development (default: the dev part of Europarl-ST)")
    add("--part", choices=PARTS, default="encoder", help="what to train (default: encoder)")
    add("--select", choices=["bleu", "loss"], default="bleu", help="the development score (default: bleu)")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    flags = parse_flags(arguments)
    training = read_parallel(flags.train, "train", flags.source)
    if not flags.dev and not (flags.train[0] / "dev").is_dir():
        raise Refusal("Give a development set with --dev. The best score on it decides which model is kept.")
    development = read_parallel(flags.dev or flags.train, "dev", flags.source)

    accelerator = start_accelerator(flags.bf16)
    checkpoint = open_for_training(flags.model, flags, accelerator)
    max_tokens = min(flags.max_tokens, checkpoint.max_tokens)
    training_examples, development_examples = (
        usable_examples(checkpoint, text, max_tokens, quiet=not accelerator.is_main_process)
        for text in (training, development)
    )
    settings = {
        "base": describe_base(checkpoint, flags.model),
        **{name: getattr(flags, name) for name in ("source", "target", "part", "lora", "batch", "select", "dev_limit")},
        "max_tokens": max_tokens,
        "train": training.checksum(),
        "dev": development.checksum(),
    }
    schedule = schedule_of(flags)

    torch.manual_seed(flags.seed)
    model = checkpoint.model
    checkpoint.model = (
        train_with_lora(model, flags.part, flags.lora) if flags.lora else train_in_full(model, flags.part)
    )
    task = TranslationTask(
        checkpoint,
        training_examples,
        development_examples[: flags.dev_limit],
        flags.batch,
        flags.piece_tokens,
        flags.seed,
        flags.select,
        save=partial(save_variant, checkpoint, {**settings, **asdict(schedule)}),
    )
    best = train(task, schedule, flags.out, settings, accelerator).best
    accelerator.print(f"Kept the model of step {best['step']}. Add it with: errata add {flags.out}")
    accelerator.end_training()
