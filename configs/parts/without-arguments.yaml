# The merge policy of `default` without the edges between events and entities.
extends: default
policy: {arguments: false}
