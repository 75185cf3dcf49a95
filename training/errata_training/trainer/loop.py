"""The one training loop: any number of processes, the best development score kept, and exact resumption."""

import random
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol, TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, InitProcessGroupKwargs, broadcast_object_list
from torch import Tensor, nn

from ..refusal import Refusal
from .run_folder import RunFolder

Example = TypeVar("Example")

SAVE_SECONDS = 60
MAX_GRADIENT_NORM = 1.0


@dataclass(frozen=True)
class Schedule:
    """AdamW. The rate rises over `warmup` steps and then falls in a line to 0."""

    steps: int
    learning_rate: float
    evaluate_every: int
    warmup: int = 0
    weight_decay: float = 0.0
    dropout: bool = True
    seed: int = 1

    def rate(self, step: int) -> float:
        rise = (step + 1) / (self.warmup + 1)
        return self.learning_rate * min(rise, (self.steps - step) / max(1, self.steps - self.warmup))


class Task(Protocol[Example]):
    """What is trained. Only the parameters that require a gradient are changed and saved."""

    @property
    def model(self) -> nn.Module: ...

    def batches(self, first_step: int) -> Iterator[Sequence[Example]]:
        """Without end. A step's batch is the same in every process and after every resumption."""

    def weight(self, batch: Sequence[Example]) -> float:
        """What the batch's summed loss is divided by, such as its number of target tokens."""

    def pieces(self, share: Sequence[Example]) -> list[Sequence[Example]]:
        """Splits one process's share of a batch into what fits in memory at once."""

    def loss(self, model: nn.Module, piece: Sequence[Example]) -> Tensor:
        """Summed, not averaged. Call `model`, which wraps the task's own."""

    def evaluate(self) -> float:
        """The development score: higher is better."""

    def save(self, folder: Path) -> None: ...


@dataclass
class Progress:
    step: int = 0
    # Each has a step, the development score, and the mean training loss since the last.
    scores: list[dict[str, float]] = field(default_factory=list)
    losses: list[float] = field(default_factory=list)

    @property
    def best(self) -> dict[str, float]:
        return max(self.scores, key=lambda entry: entry["score"])


def start_accelerator(bf16: bool = False) -> Accelerator:
    """Call it before the model is loaded. Without `bf16`, the precision is that of `accelerate launch`."""
    # A CPU computes slowly with the tiny numbers that gradients reach.
    torch.set_flush_denormal(True)
    return Accelerator(
        mixed_precision="bf16" if bf16 else None,
        kwargs_handlers=[
            # Layer drop leaves some parameters out of a step.
            DistributedDataParallelKwargs(find_unused_parameters=True),
            # The other processes wait while the first evaluates.
            InitProcessGroupKwargs(timeout=timedelta(hours=6)),
        ],
    )


def train(
    task: Task[Example], schedule: Schedule, out: Path, settings: Mapping[str, Any], accelerator: Accelerator
) -> Progress:
    """Trains into `out`, or goes on there. `settings` names the model and the data: a resumed run must share them."""
    folder = RunFolder(out, {**settings, **asdict(schedule)})
    try:
        return Loop(task, schedule, folder, accelerator).run()
    finally:
        folder.release()


class Loop:
    def __init__(self, task: Task[Any], schedule: Schedule, folder: RunFolder, accelerator: Accelerator) -> None:
        self.task, self.schedule, self.folder, self.accelerator = task, schedule, folder, accelerator
        state = self.claim_folder()
        self.progress = Progress(**state["progress"]) if state else Progress()
        if state:
            task.model.load_state_dict(state["weights"], strict=False)
        self.model = accelerator.prepare(task.model)
        self.trained = {name: value for name, value in task.model.named_parameters() if value.requires_grad}
        optimizer = torch.optim.AdamW(self.trained.values(), weight_decay=schedule.weight_decay, fused=True)
        if state:
            optimizer.load_state_dict(state["optimizer"])
        self.optimizer = accelerator.prepare(optimizer)

    def claim_folder(self) -> dict[str, Any] | None:
        """Only the first process touches the folder, so the machines need share no disk."""
        outcome: Any = None
        if self.accelerator.is_main_process:
            try:
                self.folder.claim()
                outcome = self.folder.load_state()
            except Refusal as refusal:
                outcome = refusal
        [outcome] = broadcast_object_list([outcome])
        if isinstance(outcome, Refusal):
            raise outcome
        return dict(outcome) if outcome else None

    def run(self) -> Progress:
        progress, steps = self.progress, self.schedule.steps
        if progress.step:
            self.say(f"Going on from step {progress.step}." if progress.step < steps else "This run is finished.")
        saved = time.monotonic()
        batches = self.task.batches(progress.step)
        while progress.step < steps:
            progress.losses.append(self.step(next(batches)))
            progress.step += 1
            evaluating = progress.step % self.schedule.evaluate_every == 0 or progress.step == steps
            if self.accelerator.is_main_process and (evaluating or time.monotonic() - saved > SAVE_SECONDS):
                self.report(evaluating)
                self.save()
                saved = time.monotonic()
        # Only the first process has the scores.
        shared: list[Progress] = broadcast_object_list([progress])
        return shared[0]

    def step(self, batch: Sequence[Any]) -> float:
        accelerator, step = self.accelerator, self.progress.step
        process, processes = accelerator.process_index, accelerator.num_processes
        if len(batch) < processes:
            raise Refusal(f"A batch of {len(batch)} cannot be shared by {processes} processes. Make it larger.")
        # Dropout then depends on nothing that a resumed run has lost.
        torch.manual_seed(random.Random(f"{self.schedule.seed} {step} {process}").getrandbits(63))
        self.model.train(self.schedule.dropout)
        pieces = self.task.pieces(batch[process::processes])
        # Gradients are averaged over the processes.
        scale = processes / self.task.weight(batch)
        total = torch.zeros((), device=accelerator.device)
        for index, piece in enumerate(pieces, 1):
            with accelerator.no_sync(self.model) if index < len(pieces) else nullcontext():
                loss = self.task.loss(self.model, piece) * scale
                accelerator.backward(loss)
            total += loss.detach()
        mean = accelerator.reduce(total, "mean")
        if not mean.isfinite():
            raise Refusal(f"The loss is not a number at step {step + 1}. Lower the learning rate, and avoid fp16.")
        accelerator.clip_grad_norm_(self.trained.values(), MAX_GRADIENT_NORM)
        for group in self.optimizer.param_groups:
            group["lr"] = self.schedule.rate(step)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return float(mean)

    def report(self, evaluating: bool) -> None:
        progress = self.progress
        loss = sum(progress.losses) / len(progress.losses)
        line = f"Step {progress.step} of {self.schedule.steps}: training loss {loss:.3f}"
        if evaluating:
            self.model.eval()
            with torch.no_grad():
                progress.scores.append({"step": progress.step, "score": self.task.evaluate(), "loss": loss})
            progress.losses.clear()
            line += f", development score {progress.scores[-1]['score']:.4f}"
            if progress.best is progress.scores[-1]:
                self.folder.save_best(self.task.save)
                line += ", the best so far"
        self.say(line)

    def save(self) -> None:
        progress = self.progress
        weights = {name: value.detach() for name, value in self.trained.items()}
        state = {"progress": asdict(progress), "weights": weights, "optimizer": self.optimizer.state_dict()}
        self.folder.save_state(state, {"step": progress.step, "scores": progress.scores})

    def say(self, line: str) -> None:
        self.accelerator.print(line, file=sys.stderr, flush=True)
