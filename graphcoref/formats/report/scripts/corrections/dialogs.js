// The dialog in which a correction is made, the note that confirms it, and the list of them all.

let toastTimer;

function openDialog(title, ...body) {
  const dialog = byId("dialog");
  const closer = button(".plain.close", () => dialog.close(), "×");
  closer.setAttribute("aria-label", "Close");
  fill(dialog, element("div", {}, element("h2", { id: "dialog-title", dir: "auto" }, title), body, closer));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(CONTROLS).focus();
}

const hint = (...text) => element("p.muted", {}, text);
const buttonRow = (...buttons) => element("p.buttons", {}, buttons);

function showToast(message, actions) {
  fill(byId("toast"), element("span", {}, message), actions);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 8000);
}

const correctionButtons = (chain) =>
  buttonRow(
    button("", () => askToMerge(chain), "Merge…"),
    chain.every.length > 1 && button("", () => askToSplit(chain), "Split…"),
    button("", () => askToRename(chain), "Rename…"),
  );

function askToRename(chain) {
  const field = element("input", { type: "text", value: chain.name, "aria-label": "New name", dir: "auto" });
  const onsubmit = (event) => {
    event.preventDefault();
    const name = field.value.trim().replace(/\s+/g, " ");
    if (name === chain.name) byId("dialog").close();
    else if (name) correct({ action: "rename", chain: chain.id, name, summary: `Renamed ${quoted(chain.name)} to ${quoted(name)}` });
  };
  openDialog(`Rename ${quoted(chain.name)}`, element("form", { onsubmit }, field, buttonRow(element("button.primary", {}, "Rename"))));
  field.select();
}

function reviewCorrections() {
  if (!edits.length) {
    openDialog("No corrections yet", hint("Open an event or a name, and choose Merge, Split or Rename. The report changes at once, and you can download the corrections for the next run."));
    return;
  }
  const file = correctionLines().map((line) => `${line}\n`).join("");
  const link = { href: `data:application/jsonl;charset=utf-8,${encodeURIComponent(file.toWellFormed())}`, download: "corrections.jsonl" };
  const undoLast = () => {
    undo();
    reviewCorrections();
  };
  openDialog(
    count(edits.length, "correction"),
    element("ol.choices", {}, edits.map(({ summary }) => element("li", {}, summary))),
    buttonRow(element("a.button.primary", link, "Download"), button("", undoLast, "Undo the last")),
    hint("They are kept in this browser only. To make them last, give the file to either command:"),
    element("pre", {}, "graphcoref resolve ARTICLES --corrections corrections.jsonl\ngraphcoref index correct INDEX corrections.jsonl"),
  );
}
