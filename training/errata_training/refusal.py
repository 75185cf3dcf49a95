"""A user's mistake, which ends a command with a message and no stack trace."""

import sys
from collections.abc import Callable


class Refusal(Exception):
    pass


def run_command(main: Callable[[], None]) -> None:
    try:
        main()
    except Refusal as refusal:
        sys.exit(f"error: {refusal}")
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the last save.", file=sys.stderr)
        sys.exit(130)
