"""The divergence tagger: docs/divergence-training.md."""
