// Moves from one view to the next, and keeps the browser's history in step.

const hasHistory = location.protocol !== "about:"; // a notebook's frame has no address
let lastControl = null; // the field that made the present entry, which further input revises
let pending = null;

/** Draws the view with some changes. `reveal` is an item that must be drawn, however far down. */
function go(changes, { control = null, reveal = null } = {}) {
  finishPending();
  const before = address();
  savePlaces();
  view = { ...view, ...changes };
  if (STAGES.includes(view.pane)) view.stage = view.pane;
  if (hasHistory && address() !== before) {
    history[control && control === lastControl ? "replaceState" : "pushState"](null, "", address());
  }
  lastControl = control;
  draw({ reveal });
  savePlaces();
}

/** Draws the same view again, after `change` has unfolded or corrected something in it. */
function redraw(change = () => {}) {
  notePlaces();
  change();
  draw();
  savePlaces();
}

/** Opens the address, at the places where it was left; a new one, at its chain's row. */
function arrive() {
  clearTimeout(pending?.timer);
  pending = lastControl = null;
  byId("dialog").close();
  view = readAddress(location.hash);
  const saved = hasHistory && history.state;
  places = saved?.places ?? {};
  draw({ focus: saved?.focus, reveal: saved ? null : selected() });
}

function savePlaces() {
  notePlaces();
  if (hasHistory) history.replaceState({ places, focus: focusedControl() }, "");
}

/** Typing and dragging fire faster than a large report can be drawn, so only the last counts. */
function whenSettled(action) {
  if (pending?.action === action) clearTimeout(pending.timer);
  else finishPending();
  pending = { action, timer: setTimeout(finishPending, 120) };
}

function finishPending() {
  const { action, timer } = pending ?? {};
  clearTimeout(timer);
  pending = null;
  action?.();
}

/** Opens an entity's page, or an event's mentions. A graph stays, and so does a timeline. */
function select(chain, changes = {}) {
  const { id, kind } = chain;
  const opened = kind === "event" ? { pane: "chain" } : { pane: "page", profile: id };
  const besideGraph = threeColumns.matches && view.stage === "graph" && { pane: "graph", stage: "graph" };
  go({ chain: id, articlesOf: id, graph: "", ...opened, ...besideGraph, ...changes });
  announce(`${chain.name}: ${count(chain.mentions.length, "mention")}`);
}

const openStory = (id) => go({ story: id, chain: "", profile: "", articlesOf: "", pane: "page" });

/** Opens an article among those of a chain, at the first mention from `start` on. */
function readInArticle(article, start, chain) {
  const scope = chain?.articles.includes(article) ? { articlesOf: chain.id } : { articlesOf: "", search: "" };
  go({ pane: "articles", ...scope }, { reveal: article });
  const marks = all(`article[data-number="${article.number}"] mark`);
  const mark = marks.find((each) => each.dataset.key >= start) ?? marks.at(-1);
  mark?.focus({ focusVisible: true, preventScroll: true });
  mark?.scrollIntoView({ block: "center" });
}
