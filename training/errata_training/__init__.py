"""Errata's PyTorch side. pyproject.toml lists its packages in the order in which they may import each other."""
