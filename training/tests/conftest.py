import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures" / "models"

# Threads only wait for each other on a tiny model.
os.environ["OMP_NUM_THREADS"] = "1"

Errata = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="session")
def errata(tmp_path_factory: pytest.TempPathFactory) -> Errata:
    """Runs the built command line, with a model folder of its own."""
    home = str(tmp_path_factory.mktemp("home"))

    def run(*arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = ["node", str(ROOT / "dist" / "cli" / "main.js"), *map(str, arguments)]
        environment = {**os.environ, "ERRATA_HOME": home}
        result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
        assert result.returncode == 0 or not check, result.stderr
        return result

    return run
