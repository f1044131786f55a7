// Choosing what to split off a chain.

function splitOff(chain, some, name, summary, parted) {
  const ids = some.map((mention) => mention.id);
  correct({ action: "split", chain: chain.id, name, mentions: ids, names: parted?.map((each) => names.indexOf(each)), summary });
}

function splitMention(mention) {
  const { chain, text, article } = mention;
  splitOff(chain, [mention], text, `Split ${quoted(text)} in article ${article.number} off ${quoted(chain.name)}`);
}

function askToSplit(chain) {
  const wordings = wordingsOf(chain.every);
  const choice = (wording) =>
    button(".plain.line.actor", () => splitWording(chain, wording, wordings), element("span.name", { dir: "auto" }, clip(wording.text, 80)), muted(count(wording.mentions.length, "mention")));
  openDialog(
    `Which wording is not ${quoted(chain.name)}?`,
    wordings.length > 1 ? element("div.choices", {}, wordings.map(choice)) : hint("All its mentions are worded alike."),
    hint("To remove a single mention, choose “Split off” beside it under Mentions."),
  );
}

/** A name is parted from another name, for good. Any other wording just takes its mentions along. */
function splitWording(chain, wording, wordings) {
  const others = wordings.filter((each) => each.name && each !== wording).map((each) => each.name);
  if (chain.kind === "entity" && wording.name && others.length) askWhoStays(chain, wording.name, others);
  else splitOff(chain, wording.mentions, wording.text, `Split ${quoted(wording.text)} off ${quoted(chain.name)}`);
}

function askWhoStays(chain, leaving, others) {
  const choice = (staying) => {
    const moved = cutByNames(chain, leaving, staying);
    const summary = `Parted ${quoted(leaving.text)} from ${quoted(staying.text)}`;
    const wordings = firstFew(wordingsOf(moved).map(({ text }) => text), 5);
    return button(
      ".plain.line",
      () => splitOff(chain, moved, leaving.text, summary, [leaving, staying]),
      element("span.name", { dir: "auto" }, clip(staying.text, 80)),
      muted(`Splits off ${count(moved.length, "mention")}: ${wordings}`),
    );
  };
  const rule = "The two names will never share a chain, in later articles either. Pronouns go with the name that they hang on.";
  openDialog(`${quoted(leaving.text)} is not…`, element("div.choices", {}, others.slice(0, MOST_CHOICES).map(choice)), hint(rule));
}
