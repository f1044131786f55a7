# The merge policy without the edges between events and entities.
extends: one-pass
policy: {arguments: false}
