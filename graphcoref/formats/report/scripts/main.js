// Ties the page's fixed controls to what they do, and starts it.

function search() {
  const before = view;
  view = { ...view, search: byId("search").value };
  updateListed();
  const [events, entities] = [listed.event.length, listed.entity.length];
  const list = [view.list, "event", "entity"].find((name) => listed[name].length) ?? view.list;
  const pane = view.pane === "chain" || (view.pane === "page" && view.profile) ? "list" : view.pane;
  const changes = { search: view.search, list, pane, articlesOf: "" };
  view = before;
  go(changes, { control: "search" });
  announce(`${count(events, "event")} and ${count(entities, "entity", "entities")}`);
}

function onKey(event) {
  if (event.target.matches("input:not([type=range]), dialog *")) return;
  if (event.key === "/") byId("search").focus();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else return;
  event.preventDefault();
}

for (const name of FILTERS) {
  const filter = () => go({ [name]: byId(name).value }, { control: name });
  byId(name).oninput = () => whenSettled(filter);
}
for (const tab of all("[data-pane]")) tab.onclick = () => go({ pane: tab.dataset.pane });
for (const tab of all("[data-list]")) tab.onclick = () => go({ list: tab.dataset.list });
for (const each of all("[data-zoom]")) each.onclick = () => zoomGraph(Number(each.dataset.zoom));

byId("search").oninput = () => whenSettled(search);
byId("clear").onclick = () => go(Object.fromEntries(FILTERS.map((name) => [name, BLANK[name]])));
byId("filters-button").onclick = toggleFilters;
byId("corrections").onclick = reviewCorrections;
byId("theme").onclick = switchTheme;
byId("list").onkeydown = (event) => walkWithKeys(event, all("#list button"), "ArrowUp", "ArrowDown");
byId("articles").onclick = selectMark;
byId("articles").onkeydown = onArticleKey;
byId("graph-scope").onclick = () => go({ graph: view.graph ? "" : "main" });
byId("dialog").addEventListener("click", ({ target }) => target === byId("dialog") && target.close());

let scrolling;
const saveSoon = () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(savePlaces, 150);
};
for (const type of ["scroll", "focusin"]) byId("panes").addEventListener(type, saveSoon, { capture: true });
document.onkeydown = onKey;
twoColumns.onchange = threeColumns.onchange = () => draw();
prefersDark.onchange = () => setTheme();
window.onpopstate = arrive;
window.onstorage = () => redraw(loadEdits); // the same report may be open in another tab

setTheme();
setUpFilters();
loadEdits();
arrive();
