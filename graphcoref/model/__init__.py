"""A model: how it reads, scores and clusters, and how it is stored."""
