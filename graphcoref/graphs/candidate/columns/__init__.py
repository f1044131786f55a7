"""The untrained columns of the mention table, which retrieval and evidence read."""
