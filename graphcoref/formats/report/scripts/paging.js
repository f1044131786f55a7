// No list is ever drawn whole: each shows a stretch of its items, which a button lengthens.

let sheet = { place: null, reveal: null }; // the pane being drawn, and an item that it must draw

/** The elements for the stretch of `items` that is unfolded under `key`, sorted by `order`. */
function paged(key, items, drawItem, { size, step = size, order, brief }) {
  const { place, reveal } = sheet;
  let [from, to] = place.unfolded[key] ?? [0, size];
  const wanted = items.indexOf(reveal);
  if (wanted >= 0 && (wanted < from || wanted >= to)) {
    [from, to] = place.unfolded[key] = [wanted - (wanted % size), wanted - (wanted % size) + size];
  }
  if (from >= items.length) from = Math.max(0, items.length - size);

  const keyOf = (item) => `${key} ${item.id}`;
  const unfolder = (label, stretch, next) => {
    const unfold = () => {
      redraw(() => (place.unfolded[key] = stretch));
      const item = all("[data-item]").find((each) => each.dataset.item === keyOf(items[next]) && isVisible(each));
      (item.matches(CONTROLS) ? item : item.querySelector(CONTROLS))?.focus();
    };
    return element("span.more", {}, button("", unfold, label));
  };
  const [stretch, left] = [items.slice(from, to), number(items.length - to)];
  const nodes = (order ? stretch.sort(order) : stretch).map((item, index) => {
    const node = drawItem(item, stretch[index - 1]);
    node.dataset.item = keyOf(item);
    if (item === reveal) node.dataset.revealed = "";
    return node;
  });
  return [
    from > 0 && unfolder(`Show earlier (${number(from)})`, [Math.max(0, from - step), to], from - 1),
    nodes,
    to < items.length && unfolder(brief ? `+${left} more` : `Show more (${left} left)`, [from, to + step], to),
  ];
}
