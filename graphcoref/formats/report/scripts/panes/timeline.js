// The main events of a story or a person, in order of time.

const byImportance = (one, other) => other.importance - one.importance || byReach(one, other);

/** Where an event stands. Without a date, it goes by its first report, and is marked as such. */
function momentOf(event) {
  if (event.date) return { order: `${event.date.start} ${event.date.end}`, label: days(event.date.start, event.date.end) };
  const day = firstReported(event);
  return day ? { order: `${day} reported`, label: days(day), note: "first reported" } : { order: "~", label: "Undated" };
}

/** The `size` most important events. Unfolding adds the next, each at its own place in time. */
function timeline(key, events, { size }) {
  const chosen = events.filter((event) => event.date || !view.dated).sort(byImportance);
  const order = (one, other) => {
    const [first, second] = [momentOf(one).order, momentOf(other).order];
    return (first > second) - (first < second);
  };
  const entry = (event, previous) => {
    const { label, note } = momentOf(event);
    const heading = !previous || order(previous, event) ? [element("b", {}, label), note && muted(` ${note}`)] : null;
    const when = element("span.when", {}, heading);
    return element(event.date ? "div.moment.dated" : "div.moment", {}, when, eventLine(event));
  };
  if (!chosen.length) return element("p.muted", {}, events.length ? "The text dates none of these events." : "No events.");
  return element("div.timeline", {}, paged(key, chosen, entry, { size, step: Math.max(size, 10), order }));
}

function datedSwitch() {
  const box = element("input", { type: "checkbox", "data-key": "dated", onchange: () => go({ dated: view.dated ? "" : "only" }) });
  box.checked = Boolean(view.dated);
  return foundChains.some((chain) => chain.date) && element("label.switch", {}, box, "Dated events only");
}
