"""From documents to a result: read each document, link the mentions, assemble the chains."""
