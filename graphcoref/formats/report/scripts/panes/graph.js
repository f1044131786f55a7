// Events and their participants. Only as many are chosen as the pane has room to label.

const ROLE_LABELS = { agent: "who", patient: "what", time: "when", place: "where" };

const graphCentre = () => (view.graph ? null : selected());

const nodeBudget = () => Math.min(60, Math.max(9, (byId("graph").clientWidth * byId("graph").clientHeight) / 22000));

function drawGraph() {
  const centre = graphCentre();
  fill(byId("graph-scope"), centre ? "Main events" : "Around the selection").hidden = !selected();
  const chosen = centre ? around(centre) : mainEvents();
  fill(byId("graph-caption"), centre ? captionAround(centre, chosen) : captionOfMain(chosen));
  showInGraph(graphElements(chosen), selected()?.id, sheet.place);
}

function around(centre) {
  const [chosen, budget] = [new Set(centre.mentions.length ? [centre] : []), nodeBudget()];
  const near = centre.kind === "event" ? partnersIn(centre) : partnersIn(centre).sort(byReach);
  const further = near.slice(0, budget).flatMap((chain) => partnersIn(chain));
  for (const chain of [...near, ...further.sort(byReach)]) if (chosen.size < budget) chosen.add(chain);
  return chosen;
}

function mainEvents() {
  const [chosen, budget] = [new Set(), nodeBudget()];
  for (const event of listed.event) {
    if (chosen.size >= budget) break;
    for (const chain of [event, ...partnersIn(event).slice(0, 3)]) chosen.add(chain);
  }
  return chosen;
}

function captionAround(centre, chosen) {
  if (!chosen.size) return `The filters hide ${quoted(centre.name, 40)}`;
  const near = partnersIn(centre);
  const left = near.filter((chain) => !chosen.has(chain)).length;
  const whole = count(near.length, centre.kind === "event" ? "participant" : "event");
  return `Nearest to ${quoted(centre.name, 40)}${left ? `; ${number(left)} of its ${whole} ${left > 1 ? "are" : "is"} left out` : ""}`;
}

function captionOfMain(chosen) {
  const drawn = [...chosen].filter((chain) => chain.kind === "event").length;
  if (!drawn) return "No events to draw";
  return `The most reported events${drawn < listed.event.length ? `: ${drawn} of ${number(listed.event.length)}` : ""}`;
}

function graphElements(chosen) {
  const widest = Math.max(2, ...[...chosen].map((chain) => chain.articles.length));
  const nodes = [...chosen].map((chain) => {
    const { id, kind, name, status, articles } = chain;
    const caution = status in STATUS_HINTS ? status : figuresDiffer(chain) && "figures differ";
    const label = clip(name, 50) + (caution ? ` (${caution})` : "");
    return { data: { id, label, size: 14 + 20 * Math.sqrt((articles.length - 1) / (widest - 1)) }, classes: kind };
  });
  const edges = new Map(); // one for each pair, with its best attested role
  for (const event of [...chosen].filter((chain) => chain.kind === "event")) {
    for (const { chain, role } of partnersOf(event).filter((each) => chosen.has(each.chain))) {
      const id = JSON.stringify([event.id, chain.id]);
      const label = ROLE_LABELS[role] ?? "";
      if (!edges.has(id)) edges.set(id, { data: { id, source: event.id, target: chain.id, label } });
    }
  }
  return [...nodes, ...edges.values()];
}
