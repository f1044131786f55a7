"""What a dependency parse says about mentions: their heads, their roles and their names."""
