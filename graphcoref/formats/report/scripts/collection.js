// The result, with its rows turned into objects that point at each other.

const content = JSON.parse(byId("content").textContent);

const articles = content.articles.map((article, index) => ({
  ...article,
  number: index + 1,
  name: article.title || article.text.slice(0, article.headlineEnd).trim() || article.id,
  mentions: [],
}));

const chains = content.chains.map(([id, kind, name, type]) => ({ id, kind, name, type, every: [] }));
const chainsById = new Map(chains.map((chain) => [chain.id, chain]));

const mentions = content.mentions.map(([inArticle, inChain, confidence, ...bounds]) => {
  const [article, chain, start, end] = [articles[inArticle], chains[inChain], bounds[0], bounds.at(-1)];
  const text = article.text.slice(start, end);
  const mention = { article, chain, confidence, bounds, start, end, text, links: [], roles: [] };
  article.mentions.push(mention);
  chain.every.push(mention);
  return mention;
});

for (const chain of chains) {
  chain.every.sort((one, other) => one.article.number - other.article.number || one.start - other.start);
}
for (const [one, other, score] of content.links) {
  mentions[one].links.push({ partner: mentions[other], score });
  mentions[other].links.push({ partner: mentions[one], score });
}
for (const [event, entity, role] of content.arguments) {
  mentions[event].roles.push({ partner: mentions[entity], role });
  mentions[entity].roles.push({ partner: mentions[event], role });
}

const QUESTIONS = { agent: "Who", patient: "What", time: "When", place: "Where", other: "Also" };
const byReach = (one, other) =>
  other.articles.length - one.articles.length || other.mentions.length - one.mentions.length;

/** Leaves each chain the mentions that are sure enough, and returns those with any, widest first. */
function applyFloor(floor) {
  for (const mention of mentions) mention.shown = mention.confidence >= floor;
  for (const chain of chains) {
    chain.mentions = chain.every.filter((mention) => mention.shown);
    chain.articles = [...new Set(chain.mentions.map((mention) => mention.article))];
    chain.partners = chain.words = undefined;
  }
  return chains.filter((chain) => chain.mentions.length).sort(byReach);
}

/** An event's participants or an entity's events, as {chain, role, times}, best attested first. */
function partnersOf(chain) {
  if (chain.partners) return chain.partners;
  const found = new Map();
  for (const { partner, role } of chain.mentions.flatMap((mention) => mention.roles)) {
    if (!partner.shown) continue;
    const key = `${role} ${partner.chain.id}`;
    if (!found.has(key)) found.set(key, { chain: partner.chain, role, times: 0 });
    found.get(key).times += 1;
  }
  chain.partners = [...found.values()].sort((a, b) => b.times - a.times || byReach(a.chain, b.chain));
  return chain.partners;
}

const isPartner = (chain, other) => partnersOf(chain).some((each) => each.chain === other);

const partnersIn = (chain, role) =>
  partnersOf(chain).filter((each) => each.role === role).map((each) => each.chain);

/** What stands in for a missing participant. An article's date is no date of the event. */
function unknown(chain, role) {
  const dates = role === "time" ? chain.articles.map((article) => article.date).filter(Boolean) : [];
  return dates.length ? `first reported ${dates.sort()[0]}` : "—";
}

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

function chainMatches(chain, terms) {
  if (!terms.length) return true;
  const participants = () => (chain.kind === "event" ? partnersOf(chain) : []);
  chain.words ??= fold(
    [chain.name, ...chain.mentions.map((m) => m.text), ...participants().map((p) => p.chain.name)].join("\n"),
  );
  return terms.every((term) => chain.words.includes(term));
}

function articleMatches(article, terms) {
  article.words ??= fold([article.id, article.name, article.text].join("\n"));
  return terms.every((term) => article.words.includes(term));
}
