// What the reader can do, and the start of the page.

const twoColumns = matchMedia("(width >= 760px)");
const threeColumns = matchMedia("(width >= 1180px)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const hasAddress = location.protocol !== "about:"; // a notebook's frame has none

/** Shows the pane that was asked for, beside those that have a column of their own. */
function layOut(view = state.view) {
  state.view = view;
  if (view === "articles" || view === "graph") state.stage = view;
  const columns = [twoColumns.matches && "list", threeColumns.matches && "chain"];
  const staged = columns.includes(view) ? state.stage : view;
  for (const tab of all("[data-view]")) {
    const name = tab.dataset.view;
    tab.hidden = columns.includes(name);
    tab.setAttribute("aria-pressed", name === staged);
    byId(`${name}-pane`).hidden = !tab.hidden && name !== staged;
  }
  drawGraph();
}

/** With `inPlace`, the articles stay as they are: the reader is in the middle of one. */
function select(chain, { view = "chain", inPlace = false, remember = true } = {}) {
  const focused = document.activeElement;
  if (chain !== state.selected && remember && hasAddress) {
    history.pushState(null, "", `#${encodeURIComponent(chain.id)}`);
  }
  state.selected = chain;
  if (view !== "graph") state.overview = false;
  graphIsStale ||= !state.overview;
  layOut(view);
  markCurrentRow();
  drawChain();
  if (inPlace) {
    all("#articles mark").forEach(paint);
    drawArticlesBar();
  } else showArticlesOf(chain);
  if (focused !== document.body && !focused.offsetParent) byId("chain-pane").focus();
  if (chain) announce(`${chain.name}: ${count(chain.mentions.length, "mention")}`);
}

function showArticlesOf(chain, wanted) {
  const inBar = byId("articles-bar").contains(document.activeElement);
  state.articlesOf = chain;
  drawArticles(wanted);
  if (inBar) byId("articles-bar").querySelector("button")?.focus();
}

function readInArticle(mention) {
  layOut("articles");
  showArticlesOf(mention.chain, mention.article);
  const marks = all(`article[data-number="${mention.article.number}"] mark`);
  const mark = marks.find((each) => mentionsUnder.get(each).includes(mention));
  mark.focus({ focusVisible: true });
  mark.scrollIntoView({ block: "nearest" });
}

function search() {
  state.terms = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const [events, entities] = [listed("event").length, listed("entity").length];
  if (!events !== !entities) state.kind = events ? "event" : "entity";
  graphIsStale ||= state.overview || !state.selected;
  layOut(state.view === "chain" ? "list" : state.view);
  drawList();
  showArticlesOf(null);
  announce(`${count(events, "event")} and ${count(entities, "entity", "entities")}`);
}

function filter() {
  const floor = byId("confidence").value / 100;
  byId("floor").value = percent(floor);
  state.ranked = applyFloor(floor);
  graphIsStale = true;
  for (const draw of [drawTotals, drawList, drawChain, drawArticles, drawGraph]) draw();
}

function drawTotals() {
  const shared = state.ranked.filter((chain) => chain.kind === "event" && chain.articles.length > 1);
  const totals = [count(articles.length, "article"), `${count(shared.length, "event")} in more than one`];
  if (content.skipped.length) totals.push(`${count(content.skipped.length, "input")} skipped`);
  fill(byId("totals"), totals.join(" · "));
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  drawing?.style(graphStyle());
}

const announce = (text) => fill(byId("status"), text);

/** Typing and dragging fire faster than a large report can be drawn, so only the last counts. */
function whenSettled(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 80);
  };
}

function selectFromAddress() {
  const named = chains.find((chain) => `#${encodeURIComponent(chain.id)}` === location.hash);
  const first = state.ranked.find((chain) => chain.kind === state.kind);
  select(named ?? first ?? null, { view: named ? "chain" : "list", remember: false });
}

function selectMark({ target }) {
  if (mentionsUnder.has(target)) select(mentionsUnder.get(target)[0].chain, { inPlace: true });
}

byId("search").oninput = whenSettled(search);
byId("confidence").oninput = whenSettled(filter);
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
byId("list").onkeydown = (event) => walkWithKeys(event, all("#list button"), "ArrowUp", "ArrowDown");
byId("articles").onclick = selectMark;
byId("articles").onkeydown = (event) => {
  const body = event.target.closest(".text");
  if (body) walkWithKeys(event, all("mark", body), "ArrowLeft", "ArrowRight");
  if (mentionsUnder.has(event.target) && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    selectMark(event);
  }
};
byId("graph-scope").onclick = () => {
  [state.overview, graphIsStale] = [!state.overview, true];
  drawGraph();
};
for (const button of all("[data-zoom]")) button.onclick = () => zoomGraph(button.dataset.zoom);
for (const tab of all("[data-view]")) {
  tab.onclick = () => {
    layOut(tab.dataset.view);
    revealSelection();
  };
}
for (const tab of all("[data-kind]")) {
  tab.onclick = () => {
    state.kind = tab.dataset.kind;
    drawList();
  };
}
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
};
twoColumns.onchange = threeColumns.onchange = () => {
  graphIsStale = true;
  layOut();
};
prefersDark.onchange = () => setTheme(prefersDark.matches);
window.onpopstate = selectFromAddress;

if (!chains.some((chain) => chain.kind === "event") && chains.length) state.kind = "entity";
setTheme(prefersDark.matches);
layOut();
filter();
selectFromAddress();
