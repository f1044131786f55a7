# The merge policy without its graph layer.
extends: default
policy: {layers: []}
