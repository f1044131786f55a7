// Lays the graph out and draws it, with Cytoscape.js.

let drawing = null; // the Cytoscape instance, made when the pane is first seen
let drawn = ""; // its elements and size, so that the same picture is not laid out twice

const graphSize = () => `${byId("graph").clientWidth} ${byId("graph").clientHeight}`;

/** The place keeps the zoom and pan that the reader chose, for as long as the picture is the same. */
function showInGraph(elements, currentId, place) {
  drawing ??= startDrawing();
  const picture = `${graphSize()} ${JSON.stringify(elements)}`;
  if (picture !== drawn) {
    drawn = picture;
    drawing.resize().elements().remove();
    drawing.add(elements);
    arrange();
  }
  if (place.viewport?.picture === picture) drawing.viewport(structuredClone(place.viewport));
  else fitGraph();
  drawing.elements().removeClass("current");
  const current = drawing.getElementById(currentId ?? "");
  current.union(current.connectedEdges()).addClass("current");
}

function startDrawing() {
  const container = byId("graph");
  const refit = () => isShowing("graph") && !drawn.startsWith(`${graphSize()} `) && redraw();
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(container);
  const fixed = { autounselectify: true, boxSelectionEnabled: false, minZoom: 0.2, maxZoom: 3 };
  return cytoscape({ container, style: graphStyle(), ...fixed })
    .on("tap", "node", ({ target }) => select(findChain(target.id()), { pane: "graph", graph: view.graph }))
    .on("dragpan scrollzoom pinchzoom", noteViewport)
    .on("mouseover", "node", ({ target }) => pointAt(findChain(target.id())))
    .on("mouseout", "node", () => pointAt(null));
}

/** A label is short, so the tooltip says the rest. */
function pointAt(chain) {
  byId("graph").style.cursor = chain ? "pointer" : "";
  byId("graph").title = chain ? dotted(chain.name, figuresAndOutlets(chain)) : "";
}

function noteViewport() {
  places.graph.viewport = { picture: drawn, zoom: drawing.zoom(), pan: { ...drawing.pan() } };
}

function graphStyle() {
  const page = getComputedStyle(document.documentElement);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const text = {
    label: "data(label)",
    "font-family": "Helvetica Neue, Arial, sans-serif",
    "text-background-color": colour("page"),
    "text-background-opacity": 1,
    "text-background-padding": 1,
  };
  const node = { width: "data(size)", height: "data(size)", color: colour("ink"), "font-size": 13 };
  const below = { "text-valign": "bottom", "text-margin-y": 4, "text-wrap": "wrap", "text-max-width": 125 };
  return Object.entries({
    node: { ...text, ...node, ...below, "text-events": "yes" },
    "node.event": { shape: "diamond", "background-color": colour("event") },
    "node.entity": { "background-color": colour("entity") },
    "node.current": { "border-width": 3, "border-color": colour("ink"), "font-weight": "bold" },
    edge: { ...text, width: 1, "line-color": colour("edge"), color: colour("muted"), "font-size": 11 },
    "edge.covered": { label: "" },
    "edge.current": { width: 2, "line-color": colour("muted"), color: colour("ink") },
  }).map(([selector, style]) => ({ selector, style }));
}

function arrange() {
  const boundingBox = { x1: 0, y1: 0, w: drawing.width() - 140, h: drawing.height() - 90 };
  const forces = { idealEdgeLength: () => 75, nodeRepulsion: () => 400000, componentSpacing: 100 };
  drawing.layout({ name: "circle" }).run(); // a fixed start, so that the picture is always alike
  drawing.layout({ name: "cose", animate: false, boundingBox, ...forces }).run();
  separateLabels();
  drawing.edges().filter(isCovered).addClass("covered");
}

/** Whether a node or its label lies over an edge's label, which would then show in part. */
function isCovered(edge) {
  const { x, y } = edge.midpoint();
  const boxes = drawing.nodes().map((node) => node.boundingBox());
  return boxes.some(({ x1, x2, y1, y2 }) => x > x1 - 16 && x < x2 + 16 && y > y1 - 4 && y < y2 + 4);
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

const zoomTo = (level) => drawing.zoom({ level, renderedPosition: { x: drawing.width() / 2, y: drawing.height() / 2 } });

function fitGraph() {
  drawing.fit(undefined, 16);
  zoomTo(Math.min(drawing.zoom(), 1.2));
}

/** Without a factor, it fits the pane again. */
function zoomGraph(factor) {
  if (factor) zoomTo(drawing.zoom() * factor);
  else fitGraph();
  noteViewport();
}
