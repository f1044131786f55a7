// The reader's corrections. They are kept in the browser as a list, and the chains on the page are
// always the model's with that list played over them, so undoing is dropping its last item.
//   {action: "merge", chain, other}    {action: "rename", chain, name}
//   {action: "split", chain, name, mentions, names}, where `names` are the two that were parted
// Each also has a `summary`. Chains and mentions are given by their ids.

const EDITS_KEY = `corrections ${byId("content").dataset.checksum}`;

let edits = [];
let played = []; // for each edit, the mentions that it kept and those that it moved

const inReadingOrder = (one, other) => one.article.number - other.article.number || one.start - other.start;

function loadEdits() {
  edits = recall(EDITS_KEY) ?? [];
  playEdits();
}

function playEdits() {
  chains = new Map(foundChains.map((found) => [found.id, { ...found, every: [] }]));
  for (const mention of mentions) (mention.chain = chains.get(mention.found.id)).every.push(mention);
  played = edits.map((edit, index) => ({ ...edit, ...ACTIONS[edit.action](chains.get(edit.chain), edit, index) }));
  for (const chain of chains.values()) {
    chain.every.sort(inReadingOrder);
    chain.story ??= chain.kind === "event" ? chain.every[0]?.article.story : null;
    if (edits.length && chain.kind === "event" && !chain.renamed) retitle(chain);
  }
}

const ACTIONS = {
  merge(chain, edit) {
    const other = chains.get(edit.other);
    const sides = { kept: chain.every, moved: other.every };
    setMentions(chain, [...chain.every, ...other.every]);
    for (const each of chains.values()) if (each === other || each.heir === other) each.heir = chain;
    other.every = [];
    chain.importance = Math.max(chain.importance, other.importance);
    chain.date = sharedDays(chain.date ?? other.date, other.date ?? chain.date);
    if (other.renamed && !chain.renamed) Object.assign(chain, { name: other.name, renamed: true });
    return sides;
  },
  split(chain, edit, index) {
    const moved = edit.mentions.map((id) => mentions[id]);
    const { kind, type, status } = chain;
    const piece = { id: `${chain.id}-${index + 1}`, kind, type, status, name: edit.name, importance: 0 };
    chains.set(piece.id, piece);
    setMentions(piece, moved);
    setMentions(chain, chain.every.filter((mention) => mention.chain === chain));
    const saysWhen = (mention) => mention.roles.some(({ role }) => role === "time");
    if (moved.some(saysWhen)) chain.date = null; // it may have come from one of these
    const isItsName = (mention) => mention.text.includes(chain.name) || mention.name?.text === chain.name;
    if (kind === "entity" && !chain.renamed && !chain.every.some(isItsName)) chain.name = wordingsOf(chain.every)[0].text;
    return { kept: chain.every, moved };
  },
  rename(chain, { name }) {
    Object.assign(chain, { name, renamed: true });
    return {};
  },
};

function setMentions(chain, some) {
  chain.every = some;
  for (const mention of some) mention.chain = chain;
  const statuses = tally(some, (mention) => mention.status).map(([status]) => status);
  if (statuses.length > 1 && statuses.includes("negated")) chain.status = "disputed";
  else if (chain.status && !statuses.includes(chain.status)) chain.status = statuses[0];
}

function sharedDays(one, other) {
  if (!one) return null;
  const [start, end] = [[one.start, other.start].sort()[1], [one.end, other.end].sort()[0]];
  return start <= end ? { start, end } : null;
}

/** An event's name holds those of its participants, which a correction may have changed. */
function retitle(event) {
  const partners = event.every.flatMap((mention) => mention.roles.map(({ partner }) => partner));
  for (const [{ name }, theirs] of tally(partners, (partner) => partner.found)) {
    const [[now]] = tally(theirs, (partner) => partner.chain);
    const asWords = new RegExp(`(?<=^| )${name.replace(/[$-/?[-^{-}]/g, "\\$&")}(?=$|[ '])`);
    if (now.name !== name) event.name = event.name.replace(asWords, () => now.name);
  }
}

/** Shows the chains after a change to `edits`, and says what happened. */
function editsChanged(message, ...actions) {
  const kept = remember(EDITS_KEY, edits);
  redraw(() => {
    const wasSplit = (id) => chains.has(id) && id.replace(/-\d+$/, "");
    const sources = ["chain", "profile", "articlesOf"].map((field) => [field, wasSplit(view[field])]);
    playEdits();
    for (const [field, source] of sources) if (source && !chains.has(view[field])) view = { ...view, [field]: source };
  });
  if (hasHistory) history.replaceState(history.state, "", address());
  showToast(kept ? message : `${message} This browser will not keep it over a reload: download the corrections.`, actions);
}

function correct(edit) {
  byId("dialog").close();
  edits = [...edits, edit];
  editsChanged(`${edit.summary}.`, button("", undo, "Undo"));
}

function undo() {
  const last = edits.at(-1);
  if (!last) return;
  edits = edits.slice(0, -1);
  editsChanged(`Undone: ${last.summary}.`);
}
