# The best model of Kenyon-Dean, Cheung and Precup (2018): CORE+CCE, clustered from lemma-δ.
extends: papers/core-cce
clusterer: {name: connected, lemma_delta: true, recipe: authors}   # δ is tuned with τ, on dev B³
