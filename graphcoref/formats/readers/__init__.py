"""Input formats: one function from a file to records in each module."""
