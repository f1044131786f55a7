// The totals, the search and the filters.

/** Offers only the filters that this collection gives a meaning to. */
function setUpFilters() {
  const option = (value, label, some) => element("option", { value }, `${clip(label, 70)} (${number(some.length)})`);
  byId("story").append(...[...stories.values()].map((story) => option(story.id, story.name, story.articles)));
  const sorted = [...outlets].sort(([one], [other]) => one.localeCompare(other));
  byId("outlet").append(...sorted.map(([name, some]) => option(name, name, some)));
  byId("story").hidden = !stories.size;
  byId("outlet").hidden = !outlets.size;
  const dates = datesOf(articles);
  byId("published").hidden = !dates.length;
  // A calendar then opens among the articles' days, not at today.
  for (const name of dates.length ? ["from", "to"] : []) Object.assign(byId(name), { min: dates[0], max: dates.at(-1) });
}

function drawMasthead() {
  for (const name of ["search", ...FILTERS]) if (byId(name).value !== view[name]) byId(name).value = view[name];
  byId("floor").value = `${view.confidence}%`;
  const active = FILTERS.filter((name) => view[name] !== BLANK[name]);
  for (const name of FILTERS) byId(name).classList.toggle("active", active.includes(name));
  byId("clear").hidden = !active.length;
  fill(byId("filters-button"), "Filters", active.length && element("b.total", {}, String(active.length)));
  fill(byId("corrections"), "Corrections", edits.length && element("b.total", {}, number(edits.length)));

  const shown = articles.filter((article) => article.shown);
  const share = shown.length < articles.length ? `${number(shown.length)} of ` : "";
  const skipped = content.skipped.length && `${count(content.skipped.length, "input")} skipped`;
  fill(byId("totals"), dotted(share + count(articles.length, "article"), period(shown), skipped));
}

/** The days on which some articles were published. */
function period(some) {
  const dates = datesOf(some);
  return dates.length > 0 && days(dates[0], dates.at(-1));
}

function toggleFilters() {
  byId("filters-button").setAttribute("aria-expanded", byId("filters").classList.toggle("open"));
}
