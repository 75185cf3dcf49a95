import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "comet_scorer.py"

TORCH = """
from types import SimpleNamespace

cuda = SimpleNamespace(is_available=lambda: False)
backends = SimpleNamespace(mps=SimpleNamespace(is_available=lambda: {mps}))
"""

# COMET's loader forks wherever there is MPS, and PyTorch refuses that without workers.
COMET = """
from types import SimpleNamespace
import torch

def predict(samples, gpus, num_workers=None, **_):
    workers = 2 * gpus if num_workers is None else num_workers
    assert (workers > 0) == torch.backends.mps.is_available()
    return SimpleNamespace(scores=[0.5] * len(samples))

download_model = str
load_from_checkpoint = lambda path: SimpleNamespace(predict=predict)
"""


@pytest.mark.parametrize("mps", [False, True])
def test_asks_for_a_worker_only_on_apple_silicon(tmp_path: Path, mps: bool) -> None:
    (tmp_path / "torch.py").write_text(TORCH.format(mps=mps))
    (tmp_path / "comet.py").write_text(COMET)
    request = json.dumps([{"source": "a", "translation": "b", "reference": "c"}])
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    reply = subprocess.check_output([sys.executable, SCRIPT, "a/model"], input=request, text=True, env=environment)
    assert json.loads(reply) == [50]
