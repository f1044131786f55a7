# No learned merge policy.
extends: default
policy: average
