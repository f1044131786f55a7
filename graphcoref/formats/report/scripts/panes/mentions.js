// A chain's mentions, each in its sentence, with the reason why it is in the chain.

const WEAK_SCORE = 0.5;

function mentionList(chain) {
  const links = linksToward(chain.every);
  const heading = chain.every.length > 1 ? "Mentions, and why they were linked" : "Mention";
  const row = (mention) => mentionRow(mention, links.get(mention));
  return part(heading, chain.mentions, (some) => paged("mention", some, row, { size: 30 }));
}

/** Those of a mention's links that no correction has cut. */
const linksOf = (mention) => mention.links.filter(({ partner }) => partner.chain === mention.chain);

/** A chain's links form trees. Each mention gets the link that leads it toward the first. */
function linksToward(some) {
  const links = new Map();
  for (const first of some) {
    if (links.has(first)) continue;
    links.set(first, linksOf(first).sort((one, other) => other.score - one.score)[0]);
    const reached = [first];
    for (const mention of reached) {
      for (const { partner, score } of linksOf(mention).filter((link) => !links.has(link.partner))) {
        links.set(partner, { partner: mention, score });
        reached.push(partner);
      }
    }
  }
  return links;
}

const saidBy = (speaker) => speaker && element("span.speaker", {}, `according to ${clip(speaker.chain.name, 40)}`);

function mentionRow(mention, link) {
  const { article, start, chain, confidence, status, speaker, figures } = mention;
  const sureness = element("span", { title: "The model's confidence in this mention's place" }, `${percent(confidence)} sure`);
  const splitter = chain.every.length > 1 && button(".plain.link", () => splitMention(mention), "Split off");
  const notes = [statusTag(status), figures && element("span.figures", {}, figures.join(", ")), saidBy(speaker)];
  return element(
    "div.mention",
    {},
    element("p.place", {}, sourceButton(article, start, chain), sureness, splitter),
    inContext(mention),
    notes.some(Boolean) && element("p.notes", {}, notes),
    link && element("p.why", {}, reasons(mention, link)),
  );
}

/** The whole sentence; or the line, where a result gives no sentences. */
function inContext({ article: { text, sentences }, chain, start, end }) {
  const opening = sentences.findLast((at, index) => index % 2 === 0 && at <= start) ?? text.lastIndexOf("\n", start) + 1;
  const closing = sentences.find((at, index) => index % 2 === 1 && at >= end) ?? `${text}\n`.indexOf("\n", end);
  const marked = element(`mark.selected.${chain.kind}`, {}, text.slice(start, end));
  return element("p.context", { dir: "auto" }, text.slice(opening, start), marked, text.slice(end, closing));
}

function reasons(mention, { partner, score }) {
  const place = partner.article === mention.article ? "this article" : `article ${partner.article.number}`;
  const [ours, theirs] = [mention, partner].map((each) => distinct(shownRoles(each).map((role) => role.partner.chain)));
  const shared = ours.filter((chain) => theirs.includes(chain)).map((chain) => chain.name);
  const both = mention.chain.kind === "event" ? `involve ${listing(shared)}` : `take part in ${quoted(shared[0] ?? "")}`;
  return [
    score < WEAK_SCORE ? "Weakly linked to " : "Linked to ",
    element("b", {}, quoted(partner.text)),
    ` in ${place}${partner.shown ? "" : " (hidden)"}, score `,
    element("b", {}, score.toFixed(2)),
    shared.length ? `. Both ${both}.` : ".",
  ];
}
