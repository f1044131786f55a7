// Events and their participants, drawn by Cytoscape.js. Only a readable few are ever drawn.

let drawing = null; // the Cytoscape instance, made when the pane is first seen
let graphIsStale = true;

/** About as many nodes as the pane has room to label. */
const nodeBudget = () => Math.min(60, Math.max(9, (byId("graph").clientWidth * byId("graph").clientHeight) / 22000));

function around(centre) {
  const [chosen, budget] = [new Set([centre]), nodeBudget()];
  const near = partnersOf(centre).map((each) => each.chain);
  const further = near.slice(0, budget).flatMap((chain) => partnersOf(chain).map((each) => each.chain));
  for (const chain of [...near, ...further.sort(byReach)]) if (chosen.size < budget) chosen.add(chain);
  return chosen;
}

function mainEvents() {
  const [chosen, budget] = [new Set(), nodeBudget()];
  for (const event of listed("event")) {
    if (chosen.size >= budget) break;
    chosen.add(event);
    for (const { chain } of partnersOf(event).slice(0, 3)) chosen.add(chain);
  }
  return chosen;
}

function graphElements(chosen) {
  const widest = Math.max(2, ...[...chosen].map((chain) => chain.articles.length));
  const nodes = [...chosen].map(({ id, kind, name, articles }) => ({
    data: { id, label: clip(name, 50), size: 14 + 20 * Math.sqrt((articles.length - 1) / (widest - 1)) },
    classes: kind,
  }));
  const edges = new Map(); // one for each pair, with its best attested role
  for (const event of [...chosen].filter((chain) => chain.kind === "event")) {
    for (const { chain, role } of partnersOf(event).filter((each) => chosen.has(each.chain))) {
      const data = { source: event.id, target: chain.id, label: QUESTIONS[role].toLowerCase() };
      const key = JSON.stringify([event.id, chain.id]);
      if (!edges.has(key)) edges.set(key, { data });
    }
  }
  return [...nodes, ...edges.values()];
}

function graphStyle() {
  const page = getComputedStyle(document.documentElement);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const text = {
    label: "data(label)",
    "font-family": "Helvetica Neue, Arial, sans-serif",
    "text-background-color": colour("page"),
    "text-background-opacity": 0.85,
    "text-background-padding": 1,
  };
  const node = { width: "data(size)", height: "data(size)", color: colour("ink"), "font-size": 13 };
  const below = { "text-valign": "bottom", "text-margin-y": 4, "text-wrap": "wrap", "text-max-width": 125 };
  return Object.entries({
    node: { ...text, ...node, ...below },
    "node.event": { shape: "diamond", "background-color": colour("event") },
    "node.entity": { "background-color": colour("entity") },
    "node.current": { "border-width": 3, "border-color": colour("ink"), "font-weight": "bold" },
    edge: { ...text, width: 1, "line-color": colour("edge"), color: colour("muted"), "font-size": 11 },
    "edge.current": { width: 2, "line-color": colour("muted"), color: colour("ink") },
  }).map(([selector, style]) => ({ selector, style }));
}

function drawGraph() {
  if (byId("graph-pane").hidden) return;
  drawing ??= startDrawing();
  if (graphIsStale) {
    const centre = !state.overview && state.selected;
    const chosen = centre ? around(centre) : mainEvents();
    const caption = centre ? `Nearest to “${clip(centre.name, 50)}”` : "The most reported events";
    fill(byId("graph-caption"), chosen.size ? caption : "No events to draw");
    fill(byId("graph-scope"), centre ? "Main events" : "Around the selection");
    drawing.resize().elements().remove();
    drawing.add(graphElements(chosen));
    arrange();
    graphIsStale = false;
  }
  byId("graph-scope").hidden = !state.selected;
  drawing.elements().removeClass("current");
  const current = drawing.getElementById(state.selected?.id ?? "");
  current.union(current.connectedEdges()).addClass("current");
}

function startDrawing() {
  const container = byId("graph");
  const fixed = { autounselectify: true, boxSelectionEnabled: false, minZoom: 0.2, maxZoom: 3 };
  return cytoscape({ container, style: graphStyle(), ...fixed })
    .on("tap", "node", ({ target }) => select(chainsById.get(target.id()), { view: "graph" }))
    .on("mouseover", "node", () => (container.style.cursor = "pointer"))
    .on("mouseout", "node", () => (container.style.cursor = ""));
}

function arrange() {
  const boundingBox = { x1: 0, y1: 0, w: drawing.width() - 140, h: drawing.height() - 90 };
  const forces = { idealEdgeLength: () => 60, nodeRepulsion: () => 400000, componentSpacing: 100 };
  drawing.layout({ name: "circle" }).run(); // a fixed start, so that the picture is always alike
  drawing.layout({ name: "cose", animate: false, boundingBox, ...forces }).run();
  separateLabels();
  zoomGraph("fit");
}

/** The layout knows nothing of labels, so nodes whose labels collide are nudged apart. */
function separateLabels() {
  const boxes = drawing.nodes().map((node) => {
    const { x1, y1, w, h } = node.boundingBox();
    return { node, size: { x: w + 10, y: h + 22 }, centre: { x: x1 + w / 2, y: y1 + h / 2 }, shift: { x: 0, y: 0 } };
  });
  const at = (box, axis) => box.centre[axis] + box.shift[axis];
  const pairs = boxes.flatMap((one, index) => boxes.slice(index + 1).map((other) => [one, other]));
  for (let round = 0; round < 30; round++) {
    for (const [one, other] of pairs) {
      const overlap = (axis) => (one.size[axis] + other.size[axis]) / 2 - Math.abs(at(one, axis) - at(other, axis));
      const axis = overlap("x") < overlap("y") ? "x" : "y";
      const push = (Math.max(overlap(axis), 0) / 2) * (at(one, axis) < at(other, axis) ? -1 : 1);
      one.shift[axis] += push;
      other.shift[axis] -= push;
    }
  }
  for (const { node, shift } of boxes) node.shift(shift);
}

function zoomGraph(factor) {
  if (factor === "fit") drawing.fit(undefined, 16);
  const level = factor === "fit" ? Math.min(drawing.zoom(), 1.2) : drawing.zoom() * factor;
  drawing.zoom({ level, renderedPosition: { x: drawing.width() / 2, y: drawing.height() / 2 } });
}
