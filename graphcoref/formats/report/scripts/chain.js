// The selected chain: its participants, its mentions in context, and why each is in it.

const MENTIONS_A_PAGE = 30;
const CONTEXT_CHARACTERS = 110;
const WEAK_SCORE = 0.5;

function drawChain() {
  const [pane, chain] = [byId("chain-pane"), state.selected];
  pane.scrollTop = 0;
  if (!chain) {
    fill(pane, element("p.empty", {}, "Choose an event or an entity to see its mentions."));
    return;
  }
  const hidden = chain.every.length - chain.mentions.length;
  const reach = `${count(chain.mentions.length, "mention")} in ${count(chain.articles.length, "article")}`;
  const list = element("div");
  fill(
    pane,
    element(`p.eyebrow.${chain.kind}`, {}, sign(chain.kind), chain.type === "other" || !chain.type ? chain.kind : chain.type),
    element("h2", { dir: "auto" }, clip(chain.name, 200)),
    element("p.muted", {}, reach, hidden > 0 && `; ${number(hidden)} hidden by the confidence filter`),
    chain.kind === "event" ? participants(chain) : eventsOf(chain),
    element("h3", {}, chain.every.length > 1 ? "Mentions, and why they were linked" : "Mention"),
    list,
  );
  const links = linksToward(chain.every[0]);
  appendPaged(list, chain.mentions, (mention) => mentionRow(mention, links.get(mention)), {
    size: MENTIONS_A_PAGE,
  });
}

function participants(chain) {
  const rows = Object.entries(QUESTIONS).map(([role, question]) => {
    const partners = partnersIn(chain, role);
    if (role === "other" && !partners.length) return null;
    const answer = partners.length ? chips(partners, 3) : element("span.muted", {}, unknown(chain, role));
    return [element("span", {}, question), answer];
  });
  return element("div.facts", {}, rows);
}

function eventsOf(chain) {
  const events = [...new Set(partnersOf(chain).map((each) => each.chain))].sort(byReach);
  return events.length > 0 && [element("h3", {}, "Takes part in"), chips(events, 6)];
}

function chips(partners, shown) {
  const chip = (chain) =>
    element(`button.chip.${chain.kind}`, { onclick: () => select(chain) }, sign(chain.kind), clip(chain.name, 60));
  const box = element("span.chips", {}, partners.slice(0, shown).map(chip));
  if (partners.length > shown) {
    const onclick = () => fill(box, partners.map(chip)).children[shown].focus();
    box.append(element("button.plain.muted", { onclick }, `+${number(partners.length - shown)} more`));
  }
  return box;
}

/** A chain's links form a tree. Each mention gets the link that leads it toward the first. */
function linksToward(first) {
  const links = new Map([[first, null]]);
  for (const mention of links.keys()) {
    for (const { partner, score } of mention.links) {
      if (!links.has(partner)) links.set(partner, { partner: mention, score });
    }
  }
  return links;
}

function mentionRow(mention, link) {
  const { article, confidence } = mention;
  const opener = { onclick: () => readInArticle(mention), title: "Read it in the article" };
  link ??= [...mention.links].sort((one, other) => other.score - one.score)[0];
  return element(
    "div.mention",
    {},
    element(
      "p.place",
      {},
      element("button.plain", opener, badge(article), article.name),
      element("span", { title: "The model's confidence in this mention's place" }, `${percent(confidence)} sure`),
    ),
    inContext(mention),
    link && element("p.why", {}, reasons(mention, link)),
  );
}

function inContext({ article: { text, sentences }, chain, start, end }) {
  const opening = sentences.findLast((at, index) => index % 2 === 0 && at <= start) ?? 0;
  const closing = sentences.find((at, index) => index % 2 === 1 && at >= end) ?? text.length;
  let [before, after] = [text.slice(opening, start), text.slice(end, closing)];
  if (before.length > CONTEXT_CHARACTERS) before = `…${before.slice(-CONTEXT_CHARACTERS).replace(/^\S*\s/, " ")}`;
  if (after.length > CONTEXT_CHARACTERS) after = `${after.slice(0, CONTEXT_CHARACTERS).replace(/\s\S*$/, " ")}…`;
  const marked = element(`mark.selected.${chain.kind}`, {}, text.slice(start, end));
  return element("p.context", { dir: "auto" }, before, marked, after);
}

function reasons(mention, { partner, score }) {
  const place = partner.article === mention.article ? "this article" : `article ${partner.article.number}`;
  const theirs = new Set(partner.roles.map((role) => role.partner.chain));
  const shared = new Set(mention.roles.map((role) => role.partner.chain).filter((chain) => theirs.has(chain)));
  const names = [...shared].map((chain) => chain.name);
  return [
    score < WEAK_SCORE ? "Weakly linked to " : "Linked to ",
    element("b", {}, `“${clip(partner.text, 60)}”`),
    ` in ${place}${partner.shown ? "" : " (hidden)"}, score `,
    element("b", {}, score.toFixed(2)),
    ".",
    names.length > 0 && mention.chain.kind === "event" && ` Both involve ${names.join(" and ")}.`,
    names.length > 0 && mention.chain.kind === "entity" && ` Both take part in “${names.join("” and “")}”.`,
  ];
}
