// The edits as the lines of a corrections file. Each line is true of the chains as they are now,
// so a later edit that reverses an earlier one cannot make the file contradict itself.

const MOST_CANNOT_LINKS = 30;

function correctionLines() {
  const rules = played.flatMap((edit) => (edit.action === "merge" ? joining(edit) : edit.action === "split" ? parting(edit) : []));
  const renamed = [...chains.values()].filter((chain) => chain.renamed && chain.every.length);
  return distinct([...rules, ...renamed.map(renaming)].map((rule) => JSON.stringify(rule)));
}

/** As a result gives it: in code points, where JavaScript counts an emoji twice. */
function placeOf({ article, start, end }) {
  const codePoints = (at) => [...article.text.slice(0, at)].length;
  return { document: article.id, start: codePoints(start), end: codePoints(end) };
}

const pairRule = (relation, ...pair) => ({ relation, mentions: pair.map(placeOf) });
const chainOf = (mention) => mention.chain;
const typical = (some) => wordingsOf(some)[0].mentions.reduce((best, each) => (each.confidence > best.confidence ? each : best));

/** A name of some mentions that no other chain has, so that a rule about it reaches nothing else. */
function ownName(some) {
  const [{ chain }] = some;
  const own = wordingsOf(some).filter(({ name }) => name?.mentions.every((mention) => mention.chain === chain));
  // A surname alone may be somebody else's tomorrow.
  return chain.kind === "entity" ? (own.find(({ text }) => text.includes(" ")) ?? own[0])?.text : undefined;
}

function joining({ kept, moved }) {
  const keptIn = Map.groupBy(kept, chainOf);
  return tally(moved, chainOf).filter(([chain]) => keptIn.has(chain)).flatMap(([chain, some]) => {
    const sides = [keptIn.get(chain), some];
    const both = sides.map(ownName);
    return both.every(Boolean) ? { relation: "same", names: both } : pairRule("must-link", ...sides.map(typical));
  });
}

function parting({ kept, moved, names: parted }) {
  if (parted) {
    const [one, other] = parted.map((index) => new Set(names[index].mentions.map(chainOf)));
    if (![...one].some((chain) => other.has(chain))) return [{ relation: "different", names: parted.map((index) => names[index].text) }];
  }
  return tally(moved, chainOf).flatMap(([chain, some]) => {
    const others = new Set(kept.filter((mention) => mention.chain !== chain));
    if (!others.size) return [];
    // One pair alone would let the chain be cut elsewhere, so its links and each article are named.
    const neighbours = some.flatMap((mention) => mention.links.map(({ partner }) => partner)).filter((each) => others.has(each));
    const firsts = [...Map.groupBy(others, (mention) => mention.article).values()].map(([first]) => first);
    const barred = distinct([...neighbours, ...firsts.slice(0, MOST_CANNOT_LINKS)]);
    return [
      some.slice(1).map((mention) => pairRule("must-link", some[0], mention)),
      barred.map((mention) => pairRule("cannot-link", some[0], mention)),
    ].flat();
  });
}

function renaming(chain) {
  const name = ownName(chain.every);
  return { relation: "rename", ...(name ? { names: [name] } : { mentions: [placeOf(typical(chain.every))] }), to: chain.name };
}
