// A chain in brief. Whichever pane shows an event, it gives the same warnings, figures and outlets.

const STATUS_HINTS = {
  disputed: "Some mentions deny it, and others do not",
  negated: "The articles say that it did not happen",
  uncertain: "It is alleged, possible or asked about",
  planned: "It was still to come",
};

const statusTag = (status) =>
  status in STATUS_HINTS && element(`span.tag.${status}`, { title: STATUS_HINTS[status] }, status);

const figuresDiffer = (event) => disputesOf(event).some(({ about }) => about === "figures");

const tags = (event) =>
  [statusTag(event.status), figuresDiffer(event) && element("span.tag.disputed", {}, "figures differ")]
    .filter(Boolean)
    .map((tag) => [" ", tag]);

const outletNames = (some, most = 2) => firstFew(outletsOf(some).map(([name]) => name), most);
const kindOf = (chain) => (chain.type && chain.type !== "other" ? chain.type.replace("z", "s") : chain.kind);

/** The day that the text gives; else its words for the time. An article's date is no date of the event. */
function whenOf(event) {
  if (event.date) return days(event.date.start, event.date.end);
  const [day, [time]] = [firstReported(event), partnersIn(event, "time")];
  return (time || day) && [time && `${time.name} `, day && muted(`${time ? "· " : ""}first reported ${days(day)}`)];
}

/** For where an event has room for one line of plain text. */
const figuresAndOutlets = (event) => dotted(firstFew(figuresOf(event), 3), outletNames(event.articles));

/** An event as one button: its name, then any further figures and who reported it. */
function eventLine(event) {
  const figures = figuresOf(event);
  const isInName = figures.length === 1 && numbersIn(event.name).includes(numbersIn(figures[0])[0]);
  const reach = event.articles.length > 1 || !outlets.size ? count(event.articles.length, "article") : "";
  const line = button(
    ".plain.line.event",
    () => select(event),
    element("span.name", { dir: "auto" }, clip(event.name, 140), tags(event)),
    figures.length > 0 && !isInName && element("span.figures", {}, firstFew(figures, 3)),
    muted(dotted(reach, outletNames(event.articles))),
  );
  line.setAttribute("aria-current", event === selected());
  return line;
}

function chips(key, some, size) {
  const chip = (chain) => button(`.chip.${chain.kind}`, () => select(chain), clip(chain.name, 60));
  return some.length > 0 && element("span.chips", {}, paged(key, some, chip, { size, step: 30, brief: true }));
}

/** The kind, name and reach of a chain, and what the filters keep from it. */
function chainHeading(chain) {
  const hidden = chain.every.length - chain.mentions.length;
  const reach = `${count(chain.mentions.length, "mention")} in ${count(chain.articles.length, "article")}`;
  return [
    element(`p.eyebrow.${chain.kind}`, {}, sign(chain.kind), kindOf(chain)),
    element("h2", { dir: "auto" }, clip(chain.name, 200), chain.kind === "event" && tags(chain)),
    element("p.muted", {}, reach, hidden > 0 && `; ${number(hidden)} hidden by the filters`),
    correctionButtons(chain),
  ];
}

/** Says where a passage is from, and opens it there. */
function sourceButton(article, start, chain) {
  const label = [clip(article.source ?? article.name, 60), article.date && [" · ", element("span.day", {}, days(article.date))]];
  const opener = button(".plain.source", () => readInArticle(article, start, chain), badge(article), label);
  return Object.assign(opener, { title: `Read it in ${quoted(article.name, 120)}`, disabled: !article.shown });
}
