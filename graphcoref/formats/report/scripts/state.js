// What the reader has chosen. The panes draw from this; the actions in main.js change it.

const state = {
  ranked: [], // the chains that pass the confidence filter
  terms: [], // the words of the search, folded
  kind: "event", // which chains are listed
  selected: null,
  articlesOf: null, // the chain whose articles are shown; if null, those that match the search
  overview: false, // whether the graph shows the main events, not the selection's neighbours
  view: "list", // the pane last asked for
  stage: "articles", // the last of "articles" and "graph", for where both others have a column
};

const listed = (kind) =>
  state.ranked.filter((chain) => chain.kind === kind && chainMatches(chain, state.terms));
