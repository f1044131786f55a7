"""What only one-pass models need, those of format 1 among them: hand-written rules and templates.

A model with an `article` section learns these things from whole articles instead.
"""
