// The selected chain: its participants, the accounts that differ, and its mentions.

function drawChain() {
  const chain = selected();
  if (chain) fill(byId("chain"), chain.kind === "event" ? eventDetails(chain) : entityDetails(chain), mentionList(chain));
  else if (view.chain) fill(byId("chain"), noSuchChain(view.chain));
  else fill(byId("chain"), glance());
}

const noSuchChain = (id) =>
  empty(`There is no chain ${quoted(id)} in this report. The link may be to another: ids differ from run to run.`);

function eventDetails(event) {
  const inRole = (role) => chips(role, partnersIn(event, role), 3);
  const times = inRole("time");
  const [reported, { date, story }] = [firstReported(event), event];
  const span = date && days(date.start, date.end);
  const isSaid = partnersIn(event, "time").some(({ name }) => name === span);
  const details = facts([
    ["Who", inRole("agent")],
    ["What", inRole("patient")],
    ["When", (date || times) && [span && !isSaid && element("b", {}, span), times]],
    ["Where", inRole("place")],
    ["Also", inRole("other")],
    ["Figures", figuresOf(event).join(", ")],
    ["Status", STATUS_HINTS[event.status]],
    ["Reports", dotted(reported && `first reported ${days(reported)}`, outletNames(event.articles, 12))],
    ["Story", story && storyLinks([story])],
  ]);
  return [chainHeading(event), details, disputesOf(event).map(disputeBox)];
}

function disputeBox({ about, claims }) {
  const account = (mention) => {
    const { article, start, chain, speaker } = mention;
    return element("div.account", {}, element("p.place", {}, sourceButton(article, start, chain), saidBy(speaker)), inContext(mention));
  };
  const side = ([claim, some]) => [element("h4", {}, claim), paged(`${about} ${claim}`, some, account, { size: 1, step: 10, brief: true })];
  return element("div.dispute", {}, element("h3", {}, `${about} differ`), claims.map(side));
}

/** Beside its own page, an entity needs no second heading. */
function entityDetails(entity) {
  if (isShowing("page") && findChain(view.profile) === entity) return null;
  const opener = button(".plain.link.onward", () => go({ pane: "page", profile: entity.id }), "Wordings, events and quotes ›");
  return [chainHeading(entity), opener];
}

/** What the column holds while nothing is selected. */
function glance() {
  const disputed = listed.event.filter((event) => event.status === "disputed" || figuresDiffer(event));
  const actors = listed.entity.filter((entity) => isActor(entity) && isNamed(entity));
  const actorLine = (actor) =>
    button(".plain.line.actor.entity", () => select(actor), element("span.name", { dir: "auto" }, clip(actor.name, 60)), muted(count(actor.articles.length, "article")));
  const parts = [
    part("People and organisations", actors, () => paged("actors", actors, actorLine, { size: 10, step: 20 })),
    part("Where accounts differ", disputed, () => paged("disputed", disputed, (event) => eventLine(event), { size: 5, step: 20 })),
  ];
  return parts.some(Boolean) ? parts : empty("Choose an event or an entity to see its mentions.");
}
