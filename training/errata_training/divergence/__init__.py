"""The divergence tagger: docs/divergence-tagger.md."""
