// Makes elements. Text only ever enters the page as text nodes and attribute values.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isVisible = (node) => node.getClientRects().length > 0;

/** element("p.muted", {onclick}, "text", child); false and null children are left out. */
function element(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const button = (classes, onclick, ...children) => element(`button${classes}`, { type: "button", onclick }, children);
const muted = (...children) => element("span.muted", {}, children);
const empty = (...children) => element("p.empty", {}, children);
const sign = (kind) => element(`i.sign.${kind}`);
const badge = (article) => element("span.number", {}, String(article.number));

/** A heading with what follows it, or nothing if there are no items. */
const part = (heading, items, draw) => items.length > 0 && [element("h3", {}, heading), draw(items)];

/** Two columns, of the [label, answer] rows that have an answer. */
function facts(rows) {
  const cells = ([label, answer]) => [element("span", {}, label), element("span", {}, answer)];
  return element("span.facts", {}, rows.filter(([, answer]) => answer).map(cells));
}

/** Lets two arrow keys, Home and End walk the items, so that a long run is one stop for Tab. */
function walkWithKeys(event, items, back, forth) {
  const at = items.indexOf(event.target);
  const next = items[{ [back]: at - 1, [forth]: at + 1, Home: 0, End: items.length - 1 }[event.key]];
  if (!next || event.altKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
}

const announce = (text) => fill(byId("status"), text);
