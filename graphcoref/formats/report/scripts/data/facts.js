// What the articles say of a chain.

const CLAIMS = { stated: "Given as fact", negated: "Negated", uncertain: "Left uncertain", planned: "Still to come" };

const isActor = (chain) => chain.type === "person" || chain.type === "organization";
const isNamed = (chain) => chain.mentions.some((mention) => mention.name);

/** No filter moves this: an event was first reported when it was, whatever is hidden. */
const firstReported = (chain) => datesOf(chain.every.map((mention) => mention.article))[0];

/** The commonest first. One that a single outlet of several gives is credited to it. */
function figuresOf(event) {
  const given = event.mentions.flatMap(({ figures = [], article }) => figures.map((figure) => ({ figure, article })));
  return tally(given, ({ figure }) => figure).map(([figure, uses]) => {
    const [source, ...others] = distinct(uses.map(({ article }) => article.source));
    const isAlone = source && !others.length && event.articles.some((article) => article.source !== source);
    return isAlone ? `${figure} (${source})` : figure;
  });
}

/** Where accounts differ, as {about, claims: [claim, mentions]}. Hiding one side settles nothing. */
function disputesOf(event) {
  const statuses = event.status === "disputed" ? tally(event.every, (mention) => CLAIMS[mention.status]) : [];
  const disputes = [
    { about: "accounts", claims: statuses },
    { about: "figures", claims: tally(event.every.filter((mention) => mention.claims), (mention) => mention.claims.join(", ")) },
  ];
  return disputes.filter(({ claims }) => claims.length > 1);
}

/** Some mentions by their wording, as {id, text, name, mentions}: names first, then the commonest. */
function wordingsOf(some) {
  const groups = tally(some, (mention) => mention.name ?? fold(mention.text));
  const wordings = groups.map(([, mentions]) => {
    const [{ id, name }] = mentions;
    return { id, name, mentions, text: name?.text ?? tally(mentions, (mention) => mention.text)[0][0] };
  });
  return wordings.sort((one, other) => !one.name - !other.name);
}

const opensSentence = ({ text }) => /^\P{L}*\p{Lu}/u.test(text);

/** Words in quotation marks come first, and of those, whole sentences. What several articles quote is given once. */
function quotesBy(chain) {
  const theirs = quotes.filter(({ speaker, article }) => speaker.chain === chain && article.shown);
  const groups = tally(theirs, ({ text }) => fold(text).replace(/[^\p{L}\p{N}]/gu, ""));
  return groups
    .map(([, same]) => ({ ...same[0], articles: distinct(same.map((quote) => quote.article)) }))
    .sort((one, other) => other.direct - one.direct || opensSentence(other) - opensSentence(one));
}

/** The named people and organisations of some articles, by how many of those name them. */
function actorsIn(some) {
  const found = some.flatMap((article) => article.mentions.filter((m) => m.shown && m.name && isActor(m.chain)));
  const spread = (theirs) => new Set(theirs.map((mention) => mention.article)).size;
  return tally(found, (mention) => mention.chain)
    .map(([chain, theirs]) => [chain, spread(theirs)])
    .sort(([, one], [, other]) => other - one)
    .map(([chain]) => chain);
}
