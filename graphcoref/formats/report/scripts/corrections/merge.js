// Choosing the chain to merge with.

const MOST_CHOICES = 40;

function askToMerge(chain) {
  const others = [...chains.values()].filter((each) => each !== chain && each.kind === chain.kind && each.every.length);
  const wording = (each) => fold([each.name, ...distinct(each.every.map((mention) => mention.text))].join("\n"));
  const candidates = byLikeness(chain, others).map((other) => ({ other, words: wording(other) }));
  const choices = element("div.choices");
  const offer = (search) => {
    const terms = searchTerms(search);
    const found = candidates.filter(({ words }) => terms.every((term) => has(words, term))).slice(0, MOST_CHOICES);
    fill(choices, found.length ? found.map(({ other }) => mergeChoice(chain, other)) : empty("Nothing matches."));
  };
  const label = `Search the ${LISTS[chain.kind].toLowerCase()}`;
  const field = element("input", { type: "search", placeholder: label, "aria-label": label, oninput: () => offer(field.value) });
  offer("");
  openDialog(`${quoted(chain.name)} is the same as…`, field, choices);
}

/** By the words that their names share, rare words counting most; then by type, the larger first. */
function byLikeness(chain, others) {
  const nameWords = ({ name }) => distinct(fold(name).match(/[\p{L}\p{N}]{3,}/gu) ?? []);
  const ours = new Set(nameWords(chain));
  const shared = new Map(others.map((other) => [other, nameWords(other).filter((word) => ours.has(word))]));
  const uses = Map.groupBy([...shared.values()].flat(), String);
  const likeness = (other) => shared.get(other).reduce((sum, word) => sum + 1 / uses.get(word).length, 0);
  const isSameType = (other) => other.type === chain.type;
  return others.sort((one, other) => likeness(other) - likeness(one) || isSameType(other) - isSameType(one) || other.every.length - one.every.length);
}

function mergeChoice(chain, other) {
  const [larger, smaller] = other.every.length > chain.every.length ? [other, chain] : [chain, other];
  const summary = `Merged ${quoted(smaller.name)} into ${quoted(larger.name)}`;
  const [example] = other.every;
  return button(
    ".plain.line",
    () => correct({ action: "merge", chain: larger.id, other: smaller.id, summary }),
    element("span.name", { dir: "auto" }, clip(other.name, 100), tags(other)),
    muted(dotted(kindOf(other), count(other.every.length, "mention"), figuresAndOutlets(other), other.articles.length < 2 && clip(example.article.name, 60))),
  );
}
