# `parts/eager` with a policy that pays threefold for a wrong merge in whole articles.
extends: parts/eager
thresholds: {event: 0.5, entity: 0.5}  # tuned by CoNLL F1, they would drop and undo the caution
training:
  policy: {caution: {news: 3}}
