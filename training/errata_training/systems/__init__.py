"""The five systems of Briakou and Carpuat (2021), which learn to translate from a corpus with divergences."""
