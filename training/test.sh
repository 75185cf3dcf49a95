#!/bin/sh
# Lints, type-checks and tests training/. Needs uv, and the command line that `npm run setup` builds.
set -eu
cd "$(dirname "$0")"
uv sync --quiet
uv run --no-sync ruff format --check
uv run --no-sync ruff check
uv run --no-sync lint-imports --no-cache --no-logo
uv run --no-sync mypy
uv run --no-sync pytest "$@"
