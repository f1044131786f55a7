"""An event's frame, as a network reads it from the tree: its roles and its status."""
