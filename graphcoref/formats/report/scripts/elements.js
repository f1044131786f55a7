// Makes elements. Text only ever enters the page as text nodes and attribute values.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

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

const number = (value) => value.toLocaleString("en");
const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const clip = (text, size) => (text.length > size ? `${text.slice(0, size - 1).trimEnd()}…` : text);
const sign = (kind) => element(`i.sign.${kind}`);
const badge = (article) => element("span.number", {}, String(article.number));

/** Draws a page of items into `parent`, then a button for the next: no list is ever drawn whole. */
function appendPaged(parent, items, draw, { size, first = size, from = 0 }) {
  const nodes = items.slice(from, from + first).map(draw);
  parent.append(...nodes);
  const left = items.length - from - nodes.length;
  if (left > 0) {
    const onclick = () => {
      more.remove();
      const [next] = appendPaged(parent, items, draw, { size, from: from + nodes.length });
      (next.querySelector("button, [tabindex]") ?? next).focus();
    };
    const button = element("button", { onclick }, `Show more (${number(left)} left)`);
    const more = element("div.more", {}, button);
    parent.append(more);
  }
  return nodes;
}

/** Lets two arrow keys, Home and End walk the items, so that a long run is one stop for Tab. */
function walkWithKeys(event, items, back, forth) {
  const at = items.indexOf(event.target);
  const next = items[{ [back]: at - 1, [forth]: at + 1, Home: 0, End: items.length - 1 }[event.key]];
  if (!next || event.altKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
}
