"""Errata's PyTorch side."""
