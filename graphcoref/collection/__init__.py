"""Collections of any size: the resolver, blocks, the index and backends."""
