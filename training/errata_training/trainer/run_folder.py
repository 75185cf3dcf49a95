"""The output folder of one training run. Whatever it writes appears whole, so a run can be killed at any time."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from ..refusal import Refusal

VERSION = 1


class RunFolder:
    """`run.json` holds the settings and the scores, `state.pt` what a resumed run needs, and `best/` the model."""

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        self.path = path
        self.best = path / "best"
        self._record = path / "run.json"
        self._state = path / "state.pt"
        self._settings = json.loads(json.dumps(settings))
        self._lock = FileLock(path / "run.lock")

    def claim(self) -> None:
        """Takes a new or empty folder, or that of a stopped run with the same settings. Refuses any other."""
        if self.path.is_file():
            raise Refusal(f"{self.path} is a file. Give a folder with --out.")
        if not self._record.exists() and any(not file.name.startswith("run.") for file in self.path.glob("*")):
            raise Refusal(f"{self.path} is in use: it holds files that are not a run's. Give another --out.")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise Refusal(f"{self.path} is in use by a run that is still going. Give another --out.") from None
        except OSError as error:
            raise Refusal(f"Cannot write to {self.path}: {error.strerror}.") from None
        if self._record.exists():
            self._check_settings()
        else:
            self._write_record({})

    def release(self) -> None:
        self._lock.release()

    def load_state(self) -> dict[str, Any] | None:
        return torch.load(self._state, map_location="cpu") if self._state.exists() else None

    def save_state(self, state: Mapping[str, Any], progress: Mapping[str, Any]) -> None:
        draft = self._state.with_suffix(".draft")
        torch.save(state, draft)
        draft.replace(self._state)
        self._write_record(progress)

    def save_best(self, write: Callable[[Path], None]) -> None:
        """A kill in here leaves a state from before this score, so the resumed run saves the model again."""
        draft = self.path / "best.draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        write(draft)
        shutil.rmtree(self.best, ignore_errors=True)
        draft.rename(self.best)

    def _write_record(self, progress: Mapping[str, Any]) -> None:
        draft = self._record.with_suffix(".draft")
        draft.write_text(json.dumps({"version": VERSION, "settings": self._settings, **progress}, indent=2) + "\n")
        draft.replace(self._record)

    def _check_settings(self) -> None:
        try:
            earlier = json.loads(self._record.read_text())["settings"]
        except (ValueError, KeyError, TypeError):
            raise Refusal(f"{self.path} is in use: its run.json is not a run's. Give another --out.") from None
        changes = [
            f"{name} was {earlier.get(name)}, not {value}"
            for name, value in self._settings.items()
            if earlier.get(name) != value
        ]
        if changes:
            raise Refusal(f"{self.path} is in use by another run: {'; '.join(changes)}. Give another --out.")
