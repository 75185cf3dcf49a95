"""Sentence pairs: the files that hold them, and their batches."""
