"""The method in plain PyTorch, which Errata's engine is checked against."""
