"""The cluster graph: merge policies, contraction and confidence."""
