# The slower shipped model: the same graphs over a larger encoder.
extends: default
encoder:
  features:
    # The middle of MPNet tells synonyms apart better than its top does.
    - name: transformer
      model: sentence-transformers/all-mpnet-base-v2
      layers: [4, 6]
      context: 256
      phrases: sentence-transformers/all-MiniLM-L6-v2
    - syntax
training:
  detector: {epochs: 5}
