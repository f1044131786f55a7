# `default` without its learned merge policy, so that only pair scores tell the variants apart.
extends: default
policy: average
