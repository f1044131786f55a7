"""Output formats: one function from a result to text in each module, registered by suffix."""
