"""Cross-document event and entity coreference on DGL."""

__version__ = "0.1.0"
