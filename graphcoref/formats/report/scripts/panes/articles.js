// The articles, side by side.

function drawArticles() {
  const chain = findChain(view.articlesOf);
  const shown = chain?.articles ?? articles.filter((article) => article.shown && articleMatches(article, listed.terms));
  const cards = shown.length ? paged("article", shown, articleCard, { size: 8 }) : empty("No articles to show.");
  fill(byId("articles"), content.skipped.length > 0 && skippedInputs(sheet.place), cards);
  drawArticlesBar(chain, shown);
  highlightSearch(all("#articles header, #articles .text p"));
}

function drawArticlesBar(chain, shown) {
  const searched = listed.terms.length > 0;
  const scope = chain ? ` with ${quoted(chain.name, 50)}` : searched ? " with these words" : "";
  const scopeButton = (label, id) => element("button", { "data-key": "scope", onclick: () => go({ articlesOf: id }) }, label);
  const total = number(articles.filter((article) => article.shown).length);
  fill(
    byId("articles-bar"),
    element("p", {}, count(shown.length, "article") + scope),
    selected() && selected() !== chain && scopeButton(`Only ${quoted(selected().name, 24)}`, selected().id),
    chain && scopeButton(searched ? "All that match" : `Show all ${total}`, ""),
  );
}

function skippedInputs(place) {
  const summary = element("summary", {}, `${count(content.skipped.length, "input")} could not be read`);
  const rows = content.skipped.map(([source, reason]) => element("li", {}, `${source}: ${reason}`));
  const ontoggle = ({ target }) => (place.showsSkipped = target.open);
  return Object.assign(element("details.skipped", { ontoggle }, summary, element("ul", {}, rows)), { open: place.showsSkipped });
}

const citation = ({ id, source, date, copyOf }) =>
  dotted(source ?? id, date && days(date), copyOf && `near copy of article ${copyOf}`);

function articleCard(article) {
  const { id, number, url, title, text } = article;
  const original = /^https?:\/\//i.test(url) && element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, "original");
  const header = element(
    "header",
    {},
    element("p.place", {}, element("span", { title: id }, badge(article), citation(article)), original),
    title && !text.trimStart().startsWith(title) && element("h2", { dir: "auto" }, title),
  );
  const label = `Article ${number}. The left and right arrow keys walk its mentions.`;
  const attributes = { tabindex: 0, role: "group", "aria-label": label, "data-scroll": `text ${number}` };
  return element("article", { "data-number": number }, header, element("div.text", attributes, paragraphs(article)));
}

/** The articles stay as they are: the reader is in the middle of one. */
function selectMark({ target }) {
  if (!mentionsUnder.has(target) || !getSelection().isCollapsed) return;
  select(mentionsUnder.get(target)[0].chain, { articlesOf: view.articlesOf, pane: "chain", stage: "articles" });
}

function onArticleKey(event) {
  const body = event.target.closest(".text");
  if (body) walkWithKeys(event, all("mark", body), "ArrowLeft", "ArrowRight");
  if (mentionsUnder.has(event.target) && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    getSelection().removeAllRanges();
    selectMark(event);
  }
}
