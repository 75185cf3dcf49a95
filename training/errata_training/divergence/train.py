"""Trains a divergence tagger on what `errata diverge make` wrote."""

import hashlib
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from transformers import AutoConfig
from transformers.utils.hub import cached_file

from ..refusal import Refusal, run_command
from ..trainer.flags import count, positive_count, rate
from ..trainer.loop import Schedule, start_accelerator, train
from .heads import AlignedHeads
from .model import ADAPTED, Settings, Tagger
from .reading import Pair
from .refresd import read_even_rows
from .synthetic import Family, Labelled, read_families
from .task import Remembering, TaggerTask

DEFAULT_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
HEADS_RATE, LORA_RATE = 1e-2, 1e-3
LORA_RANK = 8
# One family in this many sets the safe threshold, and without REFreSD the other thresholds too.
HELD_OUT = 20


def parse_flags(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="python -m errata_training.divergence.train", description=__doc__)
    add = parser.add_argument
    add("--train", type=Path, nargs="+", required=True, help="files from `errata diverge make`")
    add("--out", type=Path, required=True, help="a new folder, or that of a stopped run to go on with")
    add("--refresd", type=Path, help="REFreSD_rationale, to develop on its even rows (default: 5%% of --train)")
    add("--model", default=DEFAULT_BASE, help="a BERT or XLM-R, as a hub id or a folder (default: %(default)s)")
    add("--revision", default="main", help="of a hub model (default: main)")
    add("--form", choices=["aligned", "joined"], default="aligned", help="joined is the paper's (default: aligned)")
    add("--layers", type=count, nargs="+", help="that the aligned heads read (default: four, up to the last)")
    add("--lora", type=positive_count, nargs="?", const=LORA_RANK, metavar="RANK", help="train an adapter; joined does")
    add("--adapt", choices=ADAPTED, default="attention", help="the maps that an adapter changes (default: attention)")
    add("--train-pair-head", action="store_true", help="of the aligned form (default: it follows from the words)")
    add("--steps", type=positive_count, default=600, help="(default: %(default)s)")
    add("--batch", type=positive_count, default=16, help="equivalent pairs a step (default: %(default)s)")
    add("--learning-rate", type=rate, help=f"(default: {HEADS_RATE}, or {LORA_RATE} with an adapter)")
    add("--evaluate-every", type=positive_count, default=100, metavar="STEPS", help="(default: %(default)s)")
    add("--bf16", action="store_true", help="run the encoder in bfloat16, on hardware that has it")
    add("--seed", type=count, default=1, help="(default: 1)")
    return parser.parse_args(arguments)


def settings_of(flags: Namespace) -> Settings:
    """Refuses a wrong encoder before its weights are downloaded."""
    try:
        config_file = Path(str(cached_file(flags.model, "config.json", revision=flags.revision)))
        config = AutoConfig.from_pretrained(flags.model, revision=flags.revision)
    except (OSError, ValueError):
        raise Refusal(f"{flags.model} is neither a model's folder nor a model that the hub serves.") from None
    if config.model_type not in ("bert", "xlm-roberta"):
        raise Refusal(f"{flags.model} is a {config.model_type} model. Give a BERT or an XLM-R.")
    last = config.num_hidden_layers
    if flags.layers and (flags.form == "joined" or max(flags.layers) > last):
        raise Refusal(f"--layers is for the aligned form, and takes layers from 0 to {last}.")
    spread = sorted({last // 4, last // 2, 3 * last // 4, last})
    layers = [last] if flags.form == "joined" else flags.layers or spread
    if Path(flags.model).is_dir():
        base = {"repository": str(Path(flags.model).resolve()), "revision": "main"}
    else:
        # The hub's cache keeps a file in a folder named for its commit.
        base = {"repository": flags.model, "revision": config_file.parent.name}
    return Settings(base, flags.form, layers, adapter=bool(flags.lora) or flags.form == "joined")


def fits(tagger: Tagger, pair: Pair) -> bool:
    config = tagger.encoder.config
    # XLM-R's positions start after its padding token's id.
    limit = config.max_position_embeddings - (config.pad_token_id + 1 if config.model_type == "xlm-roberta" else 0)
    texts = [side.text for side in pair]
    sequences = [texts] if tagger.settings.form == "joined" else [[text] for text in texts]
    return all(len(tagger.tokenizer(*sequence, verbose=False).input_ids) <= limit for sequence in sequences)


def usable_families(tagger: Tagger, families: list[Family], quiet: bool) -> list[Family]:
    usable = []
    for family in families:
        if all(fits(tagger, member.pair) for member in family.members):
            usable.append(family)
        elif not quiet:
            print(f"Left out {family.place}: it has more tokens than the encoder reads.", file=sys.stderr)
    if len(usable) < 2:
        raise Refusal("Training needs two corrupted pairs or more that the encoder can read.")
    return usable


def checksum(pairs: Sequence[Labelled]) -> str:
    digest = hashlib.sha256()
    for labelled in pairs:
        digest.update(repr(labelled).encode())
    return digest.hexdigest()[:16]


def main(arguments: Sequence[str] | None = None) -> None:
    flags = parse_flags(arguments)
    families = read_families(flags.train)
    development = read_even_rows(flags.refresd) if flags.refresd else []
    settings = settings_of(flags)

    accelerator = start_accelerator(flags.bf16)
    torch.manual_seed(flags.seed)
    rank = flags.lora or LORA_RANK
    tagger = Tagger(settings, rank, flags.adapt)
    if isinstance(tagger.heads, AlignedHeads) and not flags.train_pair_head:
        tagger.heads.score_pairs_by_their_words()
    families = usable_families(tagger, families, quiet=not accelerator.is_main_process)
    held_out = families[::HELD_OUT]
    del families[::HELD_OUT]
    if not development:
        development = [member for family in held_out for member in family.members]
    elif not all(fits(tagger, labelled.pair) for labelled in development):
        raise Refusal(f"{flags.refresd} has a pair with more tokens than {flags.model} reads.")

    learning_rate = flags.learning_rate or (LORA_RATE if settings.adapter else HEADS_RATE)
    schedule = Schedule(
        flags.steps,
        learning_rate,
        flags.evaluate_every,
        flags.steps // 20,
        dropout=flags.form == "joined",
        seed=flags.seed,
    )
    run = {
        "lora": rank if settings.adapter else None,
        "adapt": flags.adapt if settings.adapter else None,
        "pair_head_trained": tagger.heads.pair.weight.requires_grad,
        "batch": flags.batch,
        "equivalent_pairs": len(families),
        "corrupted_pairs": sum(len(family.members) - 1 for family in families),
        "train": checksum([member for family in families for member in family.members]),
        "development": "the even rows of REFreSD" if flags.refresd else "synthetic pairs, held out",
        "dev": checksum(development),
    }
    settings.training = {**run, **asdict(schedule)}
    translations = [family.members[0] for family in held_out]
    name = "mined pairs that people labelled" if flags.refresd else "synthetic pairs"
    task = TaggerTask(Remembering(tagger), families, development, name, translations, flags.batch, flags.seed)
    identity = {"base": settings.base, "form": settings.form, "layers": settings.layers, **run}
    best = train(task, schedule, flags.out, identity, accelerator).best
    accelerator.print(f"Kept the tagger of step {best['step']}. Use it with: --tagger {flags.out / 'best'}")
    accelerator.end_training()


if __name__ == "__main__":
    run_command(main)
