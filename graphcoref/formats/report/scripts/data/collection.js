// The result, with its rows turned into objects that point at each other.

const content = JSON.parse(byId("content").textContent);

const articles = content.articles.map((article, index) => ({
  ...article,
  number: index + 1,
  name: article.title || article.text.slice(0, article.headlineEnd).trim() || article.id,
  mentions: [],
}));

/** The chains as the model found them. The page shows `chains`: these, with the corrections made. */
const foundChains = content.chains.map(([id, kind, name, type, status, importance, start, end]) => {
  return { id, kind, name, type, status, importance: importance ?? 0, date: start && { start, end } };
});
let chains = new Map(); // by id

/** Proper names, each with all the mentions that a rule about it would reach. */
const names = content.names.map((text) => ({ text, mentions: [] }));

const mentions = content.mentions.map(([inArticle, inChain, confidence, inNames, ...bounds], id) => {
  const [article, found, name] = [articles[inArticle], foundChains[inChain], names[inNames]];
  const [start, end] = [bounds[0], bounds.at(-1)];
  const place = { article, bounds, start, end, text: article.text.slice(start, end) };
  const mention = { id, ...place, found, name, confidence, links: [], roles: [], status: "stated" };
  article.mentions.push(mention);
  name?.mentions.push(mention);
  return mention;
});

/** A speaker is held as the nearest of their mentions, so as to follow a merge or a split. */
function speakerNear(article, start, end, inChain) {
  const theirs = (mention) => mention.found === foundChains[inChain];
  const distance = (mention) => Math.max(start - mention.end, mention.start - end, 0) || Infinity;
  const [nearest] = article.mentions.filter(theirs).sort((one, other) => distance(one) - distance(other));
  return nearest ?? mentions.find(theirs);
}

for (const [one, other, score] of content.links) {
  mentions[one].links.push({ partner: mentions[other], score });
  mentions[other].links.push({ partner: mentions[one], score });
}
for (const [event, entity, role] of content.arguments) {
  mentions[event].roles.push({ partner: mentions[entity], role });
  mentions[entity].roles.push({ partner: mentions[event], role });
}
for (const [id, status] of content.statuses) mentions[id].status = status;
for (const [id, figure] of content.figures) (mentions[id].figures ??= []).push(figure);
for (const [id, claim] of content.claims) (mentions[id].claims ??= []).push(claim);
for (const [id, speaker] of content.speakers) {
  const { article, start, end } = mentions[id];
  mentions[id].speaker = speakerNear(article, start, end, speaker);
}

const quotes = content.quotes.map(([inArticle, speaker, direct, start, end], id) => {
  const article = articles[inArticle];
  const text = article.text.slice(start, end);
  return { id, article, start, text, direct, speaker: speakerNear(article, start, end, speaker) };
});

const stories = new Map();
for (const [id, name, inArticles, inChains] of content.stories) {
  const story = { id, name, articles: inArticles.map((index) => articles[index]) };
  for (const member of [...story.articles, ...inChains.map((index) => foundChains[index])]) member.story = story;
  stories.set(id, story);
}

/** The outlets of some articles as [name, articles], the busiest first. */
const outletsOf = (some) => tally(some.filter((article) => article.source), (article) => article.source);
const outlets = new Map(outletsOf(articles));

const datesOf = (some) => some.map((article) => article.date).filter(Boolean).sort();

/** The id of a chain that was merged away leads to the chain that took it in. */
const findChain = (id) => chains.get(id)?.heir ?? chains.get(id);
