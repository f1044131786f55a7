# The merge policy without the edges between events and entities.
extends: default
policy: {arguments: false}
