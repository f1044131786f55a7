# No learned merge policy.
extends: one-pass
policy: average
