"""From a partition of mentions to a result that a person can read."""
