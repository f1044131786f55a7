// Decides which panes the window has room for, and draws those.

const twoColumns = matchMedia("(width >= 760px)");
const threeColumns = matchMedia("(width >= 1180px)");

/** Each pane's function, and the fields of the view that make its subject. */
const PANES = {
  list: [drawList, () => [view.list, view.search, view.list !== "story" && view.story]],
  page: [drawPage, () => [view.profile || view.search, view.story]],
  articles: [drawArticles, () => [view.articlesOf || view.search, view.story]],
  graph: [drawGraph, () => [graphCentre()?.id ?? view.search, view.story]],
  chain: [drawChain, () => [view.chain]],
};

const isShowing = (pane) => !byId(`${pane}-pane`).hidden;

function draw({ focus = focusedControl(), reveal = null } = {}) {
  updateListed();
  drawMasthead();
  layOut();
  for (const [pane, [drawPane, subject]] of Object.entries(PANES)) {
    if (!isShowing(pane)) continue;
    sheet = { place: placeIn(pane, JSON.stringify(subject())), reveal };
    drawPane();
    restoreScrolls(pane);
  }
  byId("list").querySelector("[data-revealed]")?.scrollIntoView({ block: "nearest" });
  if (focus) restoreFocus(focus);
}

/** Shows the pane that was asked for, beside those that have a column of their own. */
function layOut() {
  const columns = [twoColumns.matches && "list", threeColumns.matches && "chain"];
  const absent = [!view.chain && "chain", !stories.size && !findChain(view.profile) && "page"];
  const staged = [view.pane, view.stage, "articles"].find((name) => ![...columns, ...absent].includes(name));
  for (const tab of all("[data-pane]")) {
    const name = tab.dataset.pane;
    tab.hidden = columns.includes(name) || absent.includes(name);
    tab.setAttribute("aria-pressed", name === staged);
    byId(`${name}-pane`).hidden = !columns.includes(name) && name !== staged;
  }
  fill(byId("page-tab"), findChain(view.profile) ? "Profile" : view.story ? "Timeline" : "Timelines");
}
