"""Fine-tunes a translation model, with the paper's settings unless told otherwise."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from .arguments import count, positive_count, rate
from .checkpoint import Checkpoint
from .loop import Schedule, start_accelerator, train
from .parallel_text import ParallelText, read_parallel
from .parts import PARTS, train_in_full, train_with_lora
from .refusal import Refusal, run_command
from .translation_task import Example, TranslationTask, tokenize
from .variant_folder import describe_base, save_variant

FULL_RATE, LORA_RATE = 5e-5, 1e-3


def parse_flags(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="python -m errata_training.finetune", description=__doc__)
    add = parser.add_argument
    add("--model", default="google-t5/t5-small", help="a hub id or a folder (default: %(default)s)")
    add("--revision", help="of a hub model (default: main)")
    add("--source", default="en", help="the model's name for the language, such as eng_Latn (default: en)")
    add("--target", default="de", help="the same for the target (default: de)")
    add("--train", type=Path, nargs="+", required=True, help="source and target files, a TSV, or Europarl-ST's en/de")
    add("--dev", type=Path, nargs="+", help="the same for development (default: the dev part of Europarl-ST)")
    add("--out", type=Path, required=True, help="a new folder, or that of a stopped run to go on with")
    add("--part", choices=PARTS, default="encoder", help="what to train (default: encoder)")
    add("--lora", type=positive_count, nargs="?", const=8, metavar="RANK", help="train an adapter (default rank: 8)")
    add("--steps", type=positive_count, default=5000, help="(default: %(default)s)")
    add("--batch", type=positive_count, default=64, help="pairs a step, over all processes (default: %(default)s)")
    add("--learning-rate", type=rate, help=f"(default: {FULL_RATE}, or {LORA_RATE} with --lora)")
    add("--warmup", type=count, default=0, help="steps over which the rate rises (default: 0)")
    add("--evaluate-every", type=positive_count, default=500, metavar="STEPS", help="(default: %(default)s)")
    add("--select", choices=["bleu", "loss"], default="bleu", help="the development score (default: bleu)")
    add("--dev-limit", type=positive_count, metavar="N", help="score only the first N development pairs")
    add("--max-tokens", type=positive_count, default=256, help="leave out longer pairs (default: %(default)s)")
    add("--piece-tokens", type=positive_count, default=2048, help="tokens in memory at once (default: %(default)s)")
    add("--no-dropout", dest="dropout", action="store_false", help="which is much faster on a CPU")
    add("--bf16", action="store_true", help="multiply in bfloat16, on hardware that has it")
    add("--seed", type=count, default=1, help="(default: 1)")
    return parser.parse_args(arguments)


def usable_examples(checkpoint: Checkpoint, text: ParallelText, max_tokens: int, quiet: bool) -> list[Example]:
    examples = [example for example in tokenize(checkpoint, text.pairs) if example.length() <= max_tokens]
    if not examples:
        raise Refusal(f"No pair of {text.name} has at most {max_tokens} tokens. Raise --max-tokens.")
    notes = [f"{text.name}: {len(examples)} pairs"]
    if len(examples) < len(text.pairs):
        notes.append(f"{len(text.pairs) - len(examples)} left out for having over {max_tokens} tokens")
    if text.one_sided:
        notes.append(f"{len(text.one_sided)} left out for an empty side, the first on line {text.one_sided[0]}")
    if not quiet:
        print("; ".join(notes) + ".", file=sys.stderr)
    return examples


def main(arguments: Sequence[str] | None = None) -> None:
    flags = parse_flags(arguments)
    training = read_parallel(flags.train, "train", flags.source)
    if not flags.dev and not (flags.train[0] / "dev").is_dir():
        raise Refusal("Give a development set with --dev. The best score on it decides which model is kept.")
    development = read_parallel(flags.dev or flags.train, "dev", flags.source)
    if (Path(flags.model) / "adapter_config.json").exists():
        raise Refusal(f"{flags.model} is an adapter. Give its base with --model.")

    if flags.model.startswith((".", "/")) and not Path(flags.model).is_dir():
        raise Refusal(f"There is no folder {flags.model}.")

    accelerator = start_accelerator(flags.bf16)
    # On a CPU, the fused attention's backward pass is several times slower than the plain one.
    attention = "eager" if accelerator.device.type == "cpu" else None
    checkpoint = Checkpoint(
        flags.model,
        flags.source,
        flags.target,
        attention=attention,
        revision=flags.revision,
    )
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
    learning_rate = flags.learning_rate or (LORA_RATE if flags.lora else FULL_RATE)
    schedule = Schedule(
        flags.steps, learning_rate, flags.evaluate_every, flags.warmup, dropout=flags.dropout, seed=flags.seed
    )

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


if __name__ == "__main__":
    run_command(main)
