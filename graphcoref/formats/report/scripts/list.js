// The list of events or entities, the most widely reported first.

const ROWS_A_PAGE = 50;
const KIND_NAMES = { event: "Events", entity: "Entities" };

function drawList() {
  const found = { event: listed("event"), entity: listed("entity") };
  for (const tab of all("[data-kind]")) {
    const { kind } = tab.dataset;
    fill(tab, sign(kind), `${KIND_NAMES[kind]} ${number(found[kind].length)}`);
    tab.setAttribute("aria-pressed", kind === state.kind);
  }
  const list = fill(byId("list"));
  list.scrollTop = 0;
  appendPaged(list, found[state.kind], listRow, { size: ROWS_A_PAGE });
  if (!found[state.kind].length) {
    const filtered = chains.some((chain) => chain.kind === state.kind);
    const cause = filtered ? "match. Try fewer words or a lower confidence." : "were found.";
    fill(list, element("p.empty", {}, `No ${KIND_NAMES[state.kind].toLowerCase()} ${cause}`));
  }
  markCurrentRow();
}

function listRow(chain) {
  const heading = element(
    "span.heading",
    {},
    element("span.name", { dir: "auto" }, clip(chain.name, 120)),
    element("span.reach", {}, count(chain.articles.length, "article")),
  );
  const attributes = { "data-chain": chain.id, tabindex: -1, onclick: () => select(chain) };
  const details = chain.kind === "event" ? eventFacts(chain) : entityFacts(chain);
  return element(`button.plain.row.${chain.kind}`, attributes, heading, details);
}

function eventFacts(chain) {
  const cells = ["agent", "patient", "time", "place"].map((role) => {
    const names = [...new Set(partnersIn(chain, role).map((partner) => partner.name))].slice(0, 2);
    const answer = names.length
      ? element("span", {}, names.join(", "))
      : element("span.muted", {}, unknown(chain, role));
    return [element("span", {}, QUESTIONS[role]), answer];
  });
  return element("span.facts", {}, cells);
}

function entityFacts(chain) {
  const others = new Set(chain.mentions.map((mention) => mention.text));
  others.delete(chain.name);
  const facts = [chain.type !== "other" && chain.type, count(chain.mentions.length, "mention")];
  facts.push(others.size && clip([...others].slice(0, 4).join(", "), 70));
  return element("span.muted", {}, facts.filter(Boolean).join(" · "));
}

function markCurrentRow() {
  const rows = all(".row");
  const current = rows.find((row) => row.dataset.chain === state.selected?.id);
  for (const row of rows) {
    row.setAttribute("aria-current", row === current);
    row.tabIndex = row === (current ?? rows[0]) ? 0 : -1;
  }
}
