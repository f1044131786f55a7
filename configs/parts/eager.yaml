# `default` with all event links left to the second pass, which is told more. It scores higher on
# events and needs no second run of the encoder, but it makes more wrong merges in news.
extends: default
encoder:
  features:
    - name: transformer
      model: sentence-transformers/all-MiniLM-L12-v2
      layers: [4, 6]
      context: 256
      static_phrases: true
    - syntax
article: {thresholds: {event: 1.0}}
evidence: [story, meaning, wording, agreement, position, traits, profiles, events, statuses, votes]
scorer: {informed: true, shortcut: true}
