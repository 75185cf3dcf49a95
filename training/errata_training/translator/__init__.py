"""A translation model of any family: loaded, run, made trainable and saved."""
