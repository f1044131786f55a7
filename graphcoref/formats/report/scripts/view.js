// What the reader has chosen. All of it is in the address, as in `#ev3&search=Acme&pane=graph`,
// so Back, a reload and a bookmark each bring the whole view back.

const STAGES = ["page", "articles", "graph"];
const BLANK = {
  chain: "", // the selection
  profile: "", // the entity whose page is open; without one, the page shows the stories
  articlesOf: "", // the chain whose articles are shown; without one, all that match
  search: "",
  story: "",
  outlet: "",
  from: "",
  to: "",
  confidence: "0",
  dated: "", // "only" leaves the timelines the events that the text dates
  graph: "", // "main" shows the main events, not the selection's neighbours
  list: stories.size ? "story" : "event",
  pane: "page", // the pane last asked for
  stage: "page", // the last of STAGES, for where the other panes have columns of their own
};
const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text);
const VALID = {
  story: (id) => stories.has(id),
  outlet: (name) => outlets.has(name),
  from: isDay,
  to: isDay,
  confidence: (text) => /^(100|\d\d?)$/.test(text),
  list: (name) => [BLANK.list, "event", "entity"].includes(name),
  pane: (name) => ["list", "chain", ...STAGES].includes(name),
  stage: (name) => STAGES.includes(name),
};

let view = BLANK;

const selected = () => findChain(view.chain);

/** What an id alone stands for. */
function viewOf(id) {
  const chain = findChain(id);
  if (stories.has(id)) return { ...BLANK, story: id };
  if (!chain) return id ? { ...BLANK, chain: id, pane: "chain" } : BLANK;
  const own = chain.kind === "event" ? { pane: "chain", stage: "articles" } : { profile: id };
  return { ...BLANK, chain: id, articlesOf: id, list: chain.kind, ...own };
}

/** The stories; or, for a result that has none, the list with its first chain chosen. */
function openingView() {
  if (stories.size) return BLANK;
  view = BLANK;
  updateListed();
  return { ...viewOf((listed.event[0] ?? listed.entity[0])?.id ?? ""), pane: "list" };
}

function readAddress(hash) {
  const fields = [...new URLSearchParams(hash.slice(1))];
  if (!fields.length) return openingView();
  const id = /^#[^&]*=/.test(hash) ? "" : fields.shift()[0];
  const known = fields.filter(([name, value]) => Object.hasOwn(BLANK, name) && (VALID[name]?.(value) ?? true));
  return { ...viewOf(id), ...Object.fromEntries(known) };
}

function address() {
  const implied = viewOf(view.chain);
  const fields = new URLSearchParams(Object.entries(view).filter(([name, value]) => value !== implied[name]));
  return `#${[encodeURIComponent(view.chain), String(fields)].filter(Boolean).join("&")}`;
}
