// The page of a person, an organisation or any other entity: wordings, events and quotes.

function profilePage(entity) {
  const events = partnersIn(entity);
  const theirStories = tally(entity.articles.filter((article) => article.story), (article) => article.story);
  const details = facts([
    ["Called", wordingList(entity)],
    ["Date", entity.date && days(entity.date.start, entity.date.end)],
    ["Stories", theirStories.length > 0 && storyLinks(theirStories.map(([story]) => story))],
    ["Outlets", outletNames(entity.articles, 6)],
  ]);
  return [
    backToStories(stories.get(view.story)),
    element(
      "div.card",
      {},
      chainHeading(entity),
      details,
      part([`Events (${number(events.length)})`, datedSwitch()], events, () => timeline("timeline", events, { size: 8 })),
      part("Quotes", quotesBy(entity), (some) => paged("quotes", some, quoteBlock, { size: 5, step: 15 })),
    ),
  ];
}

function wordingList(chain) {
  const entry = ({ text, name, mentions }) =>
    element(name ? "span.wording.proper" : "span.wording", { dir: "auto" }, clip(text, 60), muted(` ${mentions.length}`));
  const wordings = wordingsOf(chain.mentions);
  return wordings.length > 0 && element("span.chips", {}, paged("wordings", wordings, entry, { size: 10, step: 50, brief: true }));
}

function quoteBlock({ article, articles, start, text, direct, speaker }) {
  const notes = dotted(!direct && "reported speech", articles.length > 1 && `in ${articles.length} articles`);
  return element(
    direct ? "figure.quote.direct" : "figure.quote",
    {},
    element("blockquote", { dir: "auto" }, text),
    element("figcaption.place", {}, sourceButton(article, start, speaker.chain), notes),
  );
}
