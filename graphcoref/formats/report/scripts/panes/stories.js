// The page on which the report opens, with a card for each story; and the page of one story.

function drawPage() {
  const [entity, story] = [findChain(view.profile), stories.get(view.story)];
  fill(byId("page"), element("div.sheet", {}, entity ? profilePage(entity) : story ? storyPage(story) : frontPage()));
}

const backToStories = (story) =>
  stories.size > 0 && button(".plain.back", () => openStory(story?.id ?? ""), `‹ ${clip(story?.name ?? "All stories", 60)}`);

function storyLinks(some) {
  const link = (story) => button(".plain.link", () => openStory(story.id), clip(story.name, 90));
  return element("span.links", {}, paged("stories", some, link, { size: 3, step: 20, brief: true }));
}

function frontPage() {
  if (!listed.story.length) return nothingListed("story");
  const events = Map.groupBy(listed.event, (event) => event.story);
  const card = (story) => storyCard(story, events.get(story) ?? []);
  const named = listed.terms.length ? listed.entity.filter((entity) => isNamed(entity) && isOwnMatch(entity)) : [];
  return [
    named.length > 0 && element("div.card", {}, part("Names that match", named, (some) => chips("names", some, 6))),
    paged("story", listed.story, card, { size: 8 }),
  ];
}

const isOwnMatch = (chain) => listed.terms.every((term) => has(wordsOf(chain), term));

function storyCard(story, events) {
  const some = story.articles.filter((article) => article.shown);
  const title = button(".plain", () => openStory(story.id), clip(story.name, 200));
  return element(
    "div.card",
    {},
    storyEyebrow(some),
    element("h2", { dir: "auto" }, title),
    chips(`actors ${story.id}`, actorsIn(some).slice(0, 4), 4),
    timeline(`timeline ${story.id}`, events, { size: some.length > 1 ? 5 : 3 }),
  );
}

function storyEyebrow(some) {
  const sources = outletsOf(some).length;
  const from = sources > 1 ? count(sources, "outlet") : outletNames(some);
  return element("p.eyebrow", {}, dotted(period(some), count(some.length, "article"), from));
}

function storyPage(story) {
  const some = story.articles.filter((article) => article.shown);
  const events = listed.event.filter((event) => event.story === story);
  const matching = listed.terms.length ? ` that match ${quoted(view.search, 30)}` : "";
  return [
    backToStories(),
    element(
      "div.card",
      {},
      storyEyebrow(some),
      element("h2", { dir: "auto" }, clip(story.name, 200)),
      chips("actors", actorsIn(some), 8),
      element("h3", {}, `Main events${matching}`, datedSwitch()),
      timeline("timeline", events, { size: 15 }),
      part("Articles", some, articleIndex),
    ),
  ];
}

function articleIndex(some) {
  const entry = (article) =>
    button(
      ".plain.line",
      () => readInArticle(article, 0),
      element("span.name", { dir: "auto" }, clip(article.name, 160)),
      muted(badge(article), citation(article)),
    );
  return element("div.index", {}, paged("index", some, entry, { size: 10, step: 30 }));
}
