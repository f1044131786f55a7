# The scorer compares token features as they are, with no messages along the dependencies.
extends: one-pass
encoder: {layers: []}
