// What the filters and the search leave. A chain keeps all its mentions in `every`, and those that
// pass in `mentions`, from which its articles, participants and figures follow.

const FILTERS = ["story", "outlet", "from", "to", "confidence"];

/** The terms of the search, and what passes both it and the filters. */
const listed = { terms: [], story: [], event: [], entity: [] };
let passing = { chains: null, filters: "", ranked: [], search: null };

const byReach = (one, other) =>
  other.reach - one.reach || other.importance - one.importance || other.mentions.length - one.mentions.length;

function updateListed() {
  const filters = JSON.stringify(FILTERS.map((name) => view[name]));
  if (passing.chains !== chains || passing.filters !== filters) passing = { chains, filters, ranked: applyFilters() };
  if (passing.search === view.search) return;
  passing.search = view.search;
  listed.terms = searchTerms(view.search);
  const found = searchChains(passing.ranked, listed.terms);
  for (const kind of ["event", "entity"]) listed[kind] = found.filter((chain) => chain.kind === kind);
  const told = new Set(listed.event.map((event) => event.story));
  const matches = (article) => isPublishedAsAsked(article) && articleMatches(article, listed.terms);
  listed.story = [...stories.values()].filter((story) => told.has(story) || story.articles.some(matches));
}

const isPublishedAsAsked = ({ source, date }) =>
  (!view.outlet || source === view.outlet) && (!view.from || date >= view.from) && (!view.to || date <= view.to);

/** Returns the chains that have any mention left, the most widely reported first. */
function applyFilters() {
  for (const article of articles) {
    article.shown = isPublishedAsAsked(article) && (!view.story || article.story.id === view.story);
  }
  const floor = view.confidence / 100;
  for (const mention of mentions) mention.shown = mention.article.shown && mention.confidence >= floor;
  for (const chain of chains.values()) {
    chain.mentions = chain.every.filter((mention) => mention.shown);
    chain.articles = distinct(chain.mentions.map((mention) => mention.article));
    chain.reach = new Set(chain.articles.map((article) => article.copyOf ?? article.number)).size;
    chain.partners = chain.words = undefined;
  }
  return [...chains.values()].filter((chain) => chain.mentions.length).sort(byReach);
}

const shownRoles = (mention) => (mention.shown ? mention.roles.filter(({ partner }) => partner.shown) : []);

/** An event's participants or an entity's events, as {chain, role, times}, best attested first. */
function partnersOf(chain) {
  chain.partners ??= tally(chain.mentions.flatMap(shownRoles), ({ partner, role }) => `${role} ${partner.chain.id}`)
    .map(([, found]) => ({ chain: found[0].partner.chain, role: found[0].role, times: found.length }))
    .sort((one, other) => other.times - one.times || byReach(one.chain, other.chain));
  return chain.partners;
}

/** The partners' chains: all of them, or those in one role. */
const partnersIn = (chain, role) =>
  distinct(partnersOf(chain).filter((each) => !role || each.role === role).map((each) => each.chain));
