"""Ways to train the components that the usual loops do not suit. Importing registers them."""
