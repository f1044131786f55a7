# A merge policy that sees only the statistics of pair scores.
extends: default
policy: neural
