"""The papers' merge policy and clusterers."""
