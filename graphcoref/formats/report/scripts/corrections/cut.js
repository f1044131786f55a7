// Which mentions leave a chain with a name. It previews the cut that collection/connecting.py makes
// for a "different" rule, and so tries the ties between mentions in the same order.

/** The mentions that go with the name `leaving` when it is parted from the name `staying`. */
function cutByNames(chain, leaving, staying) {
  const sides = [leaving, staying].map((name) => chain.every.filter((mention) => mention.name === name));
  const groups = new Map(chain.every.map((mention) => [mention, [mention]]));
  for (const side of sides) for (const mention of side) groups.set(mention, side);
  for (const tie of tiesOf(chain)) {
    const [one, other] = tie.map((mention) => groups.get(mention));
    if (one === other || (sides.includes(one) && sides.includes(other))) continue;
    const [kept, taken] = sides.includes(other) ? [other, one] : [one, other];
    for (const mention of taken) {
      kept.push(mention);
      groups.set(mention, kept);
    }
  }
  return sides[0].sort(inReadingOrder);
}

/** An article's own links, strongest first; then its neighbouring mentions; then all other links. */
function tiesOf({ every }) {
  const links = every
    .flatMap((mention) => linksOf(mention).map(({ partner, score }) => ({ pair: [mention, partner], score })))
    .sort((one, other) => other.score - one.score)
    .map(({ pair }) => pair);
  const neighbours = every.slice(1).map((mention, index) => [every[index], mention]);
  return [...[...links, ...neighbours].filter(([one, other]) => one.article === other.article), ...links];
}
