// The articles, side by side, with their mentions marked.

const ARTICLES_A_PAGE = 12;
const mentionsUnder = new WeakMap(); // for each mark, the mentions that cover it, innermost first

const shownArticles = () =>
  state.articlesOf?.articles ??
  (state.terms.length ? articles.filter((article) => articleMatches(article, state.terms)) : articles);

/** `wanted` is an article that must be drawn, however far down it comes. */
function drawArticles(wanted) {
  const [shown, pane] = [shownArticles(), fill(byId("articles"))];
  pane.scrollTop = 0;
  if (content.skipped.length) pane.append(skippedInputs());
  const first = Math.max(ARTICLES_A_PAGE, shown.indexOf(wanted) + 1);
  appendPaged(pane, shown, articleCard, { size: ARTICLES_A_PAGE, first });
  if (!shown.length) pane.append(element("p.empty", {}, "No articles to show."));
  drawArticlesBar();
  revealSelection();
  highlightSearch();
}

function drawArticlesBar() {
  const { articlesOf, selected, terms } = state;
  const scope = articlesOf ? ` with “${clip(articlesOf.name, 50)}”` : terms.length ? " with these words" : "";
  const button = (label, chain) => element("button", { onclick: () => showArticlesOf(chain) }, label);
  fill(
    byId("articles-bar"),
    element("p", {}, count(shownArticles().length, "article") + scope),
    selected && selected !== articlesOf && button(`Only “${clip(selected.name, 24)}”`, selected),
    articlesOf && button(terms.length ? "All that match" : `Show all ${number(articles.length)}`, null),
  );
}

function skippedInputs() {
  const summary = element("summary", {}, `${count(content.skipped.length, "input")} could not be read`);
  const rows = content.skipped.map(([source, reason]) => element("li", {}, `${source}: ${reason}`));
  return element("details.skipped", {}, summary, element("ul", {}, rows));
}

function articleCard(article) {
  const { id, date, source, url, title, text } = article;
  const original = /^https?:\/\//i.test(url) && [
    " · ",
    element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, "original"),
  ];
  const header = element(
    "header",
    {},
    badge(article),
    [id, date, source].filter(Boolean).join(" · "),
    original,
    title && !text.trimStart().startsWith(title) && element("h2", { dir: "auto" }, title),
  );
  const label = `Article ${article.number}. The left and right arrow keys walk its mentions.`;
  const body = element("div.text", { tabindex: 0, role: "group", "aria-label": label }, paragraphs(article));
  return element("article", { "data-number": article.number }, header, body);
}

/** The text is cut wherever a mention starts or ends, so mentions may nest, cross or have gaps. */
function paragraphs({ text, headlineEnd, mentions }) {
  const changes = new Map([[text.length, []]]);
  for (const mention of mentions.filter((each) => each.shown)) {
    for (const at of mention.bounds) changes.set(at, [...(changes.get(at) ?? []), mention]);
  }
  const open = new Set();
  const blocks = [element(headlineEnd ? "p.headline" : "p", { dir: "auto" })];
  let from = 0;
  for (const at of [...changes.keys()].sort((one, other) => one - other)) {
    const piece = text.slice(from, at);
    if (open.size && piece) blocks.at(-1).append(markFor([...open], piece));
    else {
      piece.split(/\n\s*\n/).forEach((part, index) => {
        if (index && blocks.at(-1).textContent.trim()) blocks.push(element("p", { dir: "auto" }));
        blocks.at(-1).append(part);
      });
    }
    for (const mention of changes.get(at)) if (!open.delete(mention)) open.add(mention);
    from = at;
  }
  return blocks;
}

function markFor(covering, text) {
  covering.sort((one, other) => one.text.length - other.text.length);
  const { chain, confidence } = covering[0];
  const title = `${chain.name} (${chain.kind}, ${percent(confidence)} sure)`;
  const mark = element("mark", { title, role: "button", tabindex: -1 }, text);
  mentionsUnder.set(mark, covering);
  return paint(mark);
}

function paint(mark) {
  const covering = mentionsUnder.get(mark).map((mention) => mention.chain);
  const chain = covering.includes(state.selected) ? state.selected : covering[0];
  mark.className = chain.kind;
  mark.classList.toggle("linked", chain.mentions.length > 1);
  mark.classList.toggle("related", state.selected !== null && isPartner(state.selected, chain));
  mark.classList.toggle("selected", chain === state.selected);
  return mark;
}

/** Scrolls each long article to its first mention of the selected chain. */
function revealSelection() {
  for (const body of all("#articles .text")) {
    const top = body.querySelector(".selected")?.offsetTop ?? 0;
    if (top > body.scrollTop + body.clientHeight - 40) body.scrollTop = top - 60;
  }
}

function highlightSearch() {
  if (!CSS.highlights) return;
  const found = new Highlight();
  const terms = state.terms.filter((term) => term.length > 1);
  const walker = document.createTreeWalker(byId("articles"), NodeFilter.SHOW_TEXT);
  while (terms.length && walker.nextNode()) {
    const node = walker.currentNode;
    const folded = fold(node.data);
    // Folding seldom changes a text's length; where it does, offsets would be wrong.
    for (const term of folded.length === node.length ? terms : []) {
      for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + 1)) {
        const ends = { startContainer: node, startOffset: at, endContainer: node, endOffset: at + term.length };
        found.add(new StaticRange(ends));
      }
    }
  }
  CSS.highlights.set("found", found);
}
