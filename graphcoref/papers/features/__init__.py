"""The thesis's token features."""
