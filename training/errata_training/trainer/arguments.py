"""Types for the flags of the training commands."""

import math
from argparse import ArgumentTypeError


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f'"{text}" is not a whole number of 0 or more.')
    return int(text)


def positive_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f'"{text}" is not a whole number of 1 or more.')
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError(f'"{text}" is not a number above 0.')
    return float(text)
