// The list of stories, events or entities, the most widely reported first.

const LISTS = { story: "Stories", event: "Events", entity: "Entities" };

function drawList() {
  for (const tab of all("[data-list]")) {
    const name = tab.dataset.list;
    fill(tab, `${LISTS[name]} `, element("small", {}, number(listed[name].length)));
    tab.hidden = name === "story" && !stories.size;
    tab.setAttribute("aria-pressed", name === view.list);
  }
  const items = listed[view.list];
  const drawRow = view.list === "story" ? storyRow : chainRow;
  fill(byId("list"), items.length ? paged("row", items, drawRow, { size: 50 }) : nothingListed(view.list));
  const stop = byId("list").querySelector("[aria-current=true]") ?? byId("list").querySelector(".row");
  if (stop) stop.tabIndex = 0;
}

function nothingListed(list) {
  const filtered = list === "story" || foundChains.some((chain) => chain.kind === list);
  return empty(`No ${LISTS[list].toLowerCase()} ${filtered ? "match. Try fewer words or filters." : "were found."}`);
}

function listRow(kind, { name, reach, current, onclick }, details) {
  const heading = element("span.heading", {}, element("span.reach", {}, count(reach, "article")), name);
  return element(`button.plain.row.${kind}`, { tabindex: -1, "aria-current": current, onclick }, heading, details);
}

function storyRow(story) {
  const [some, current] = [story.articles.filter(isPublishedAsAsked), story.id === view.story];
  const name = element("span.name", { dir: "auto" }, clip(story.name, 120));
  const details = muted(dotted(period(some), outletNames(some, 1)));
  return listRow("story", { name, reach: some.length, current, onclick: () => openStory(story.id) }, details);
}

function chainRow(chain) {
  const isEvent = chain.kind === "event";
  const name = element("span.name", { dir: "auto" }, clip(chain.name, 120), isEvent && tags(chain));
  const onclick = () => select(chain, isEvent && view.stage === "page" ? { stage: "articles" } : {});
  const row = { name, reach: chain.articles.length, current: chain === selected(), onclick };
  return listRow(chain.kind, row, isEvent ? eventFacts(chain) : entityFacts(chain));
}

function eventFacts(event) {
  const named = (role) => distinct(partnersIn(event, role).map((partner) => partner.name)).slice(0, 2).join(", ");
  return facts([
    ["Who", named("agent")],
    ["What", named("patient")],
    ["When", whenOf(event)],
    ["Where", named("place")],
    ["Figures", firstFew(figuresOf(event), 3)],
    ["Outlets", outletNames(event.articles)],
  ]);
}

function entityFacts(entity) {
  const others = wordingsOf(entity.mentions).map(({ text }) => text).filter((text) => text !== entity.name);
  const type = kindOf(entity) !== "entity" && kindOf(entity);
  return muted(dotted(type, count(entity.mentions.length, "mention"), clip(others.slice(0, 4).join(", "), 70)));
}
