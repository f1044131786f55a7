// Where the reader is in each pane: how far it is scrolled and unfolded, and what has the focus.
// A pane keeps its place for as long as it shows the same subject.

const CONTROLS = "button, a, input, summary, [tabindex]";

let places = {}; // by the pane's name, as {subject, unfolded, scrolls}

function placeIn(pane, subject) {
  if (places[pane]?.subject !== subject) places[pane] = { subject, unfolded: {}, scrolls: {} };
  return places[pane];
}

const scrollersIn = (pane) => all("[data-scroll]", byId(`${pane}-pane`)).filter(isVisible);
const depth = (item, scroller) => item.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

/** Notes the first few items in sight too, since a filter may remove those above them. */
function notePlaces() {
  for (const [pane, { scrolls }] of Object.entries(places)) {
    for (const scroller of scrollersIn(pane)) {
      const items = scroller.scrollTop ? all("[data-item]", scroller) : [];
      const anchors = items.map((item) => [item.dataset.item, depth(item, scroller)]).filter(([, at]) => at >= 0);
      scrolls[scroller.dataset.scroll] = { top: scroller.scrollTop, anchors: anchors.slice(0, 8) };
    }
  }
}

/** A scroller that has no place yet starts at its top, or at the first mention of the selection. */
function restoreScrolls(pane) {
  const moves = scrollersIn(pane).map((scroller) => {
    const { top = firstSelected(scroller), anchors = [] } = places[pane].scrolls[scroller.dataset.scroll] ?? {};
    const items = new Map(all("[data-item]", scroller).map((item) => [item.dataset.item, item]));
    const [key, at] = anchors.find(([key]) => items.has(key)) ?? [];
    return [scroller, key ? Math.round(scroller.scrollTop + depth(items.get(key), scroller) - at) : top];
  });
  for (const [scroller, top] of moves) scroller.scrollTop = top;
}

function firstSelected(scroller) {
  const top = (scroller.matches(".text") && scroller.querySelector(".selected")?.offsetTop) || 0;
  return top > scroller.clientHeight - 40 ? top - 60 : 0;
}

/** Names a control in a way that holds after its pane has been drawn anew. */
function signature(control) {
  const item = control.closest("[data-item]");
  const own = control === item ? "" : (control.dataset.key ?? (control.id || control.textContent.slice(0, 80)));
  return [control.closest("section")?.id, item?.dataset.item, own].join("\n");
}

const focusedControl = () => (document.activeElement.closest("main") ? signature(document.activeElement) : null);

/** If the control is gone or out of sight, the pane that was asked for takes the focus. */
function restoreFocus(wanted) {
  const control = all(CONTROLS, byId("panes")).find((each) => signature(each) === wanted && isVisible(each));
  const pane = byId(`${view.pane}-pane`);
  (control ?? pane.querySelector("[data-scroll]") ?? pane).focus({ preventScroll: true });
}
