from ..refusal import run_command
from .train import main

if __name__ == "__main__":
    run_command(main)
