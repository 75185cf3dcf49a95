"""Fine-tuning a translation model: docs/fine-tuning.md."""
