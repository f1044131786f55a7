# The slower shipped model: the first pass of `default`, and a larger encoder across articles.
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
article:
  features:
    - name: transformer
      model: sentence-transformers/all-MiniLM-L12-v2
      layers: [4, 6]
      context: 256
    - syntax
retrieval: {name: neighbours, narrow: 0}  # narrow keys cost it 0.8 on the events of news dev
