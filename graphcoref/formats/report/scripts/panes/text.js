// An article's text, with its mentions marked and the words of the search highlighted.

const mentionsUnder = new WeakMap(); // for each mark, the mentions that cover it, innermost first

/** The text is cut wherever a mention starts or ends, so mentions may nest, cross or have gaps. */
function paragraphs({ text, headlineEnd, mentions }) {
  const changes = new Map([[text.length, []]]);
  for (const mention of mentions.filter((each) => each.shown)) {
    for (const at of mention.bounds) changes.set(at, [...(changes.get(at) ?? []), mention]);
  }
  const [open, related] = [new Set(), new Set(selected() && partnersIn(selected()))];
  const blocks = [element(headlineEnd ? "p.headline" : "p", { dir: "auto" })];
  let from = 0;
  for (const at of [...changes.keys()].sort((one, other) => one - other)) {
    const piece = text.slice(from, at);
    if (open.size && piece) blocks.at(-1).append(markFor([...open], piece, from, related));
    else {
      piece.split(/\n\s*\n/).forEach((part, index) => {
        if (index && blocks.at(-1).textContent.trim()) blocks.push(element("p", { dir: "auto" }));
        blocks.at(-1).append(part);
      });
    }
    for (const mention of changes.get(at)) if (!open.delete(mention)) open.add(mention);
    from = at;
  }
  return blocks;
}

function markFor(covering, text, start, related) {
  covering.sort((one, other) => one.text.length - other.text.length);
  const [innermost] = covering;
  const title = `${innermost.chain.name} (${dotted(innermost.chain.status ?? kindOf(innermost.chain), `${percent(innermost.confidence)} sure`)})`;
  const { chain } = covering.find((mention) => mention.chain === selected()) ?? innermost;
  const mark = element(`mark.${chain.kind}`, { title, role: "button", tabindex: -1, "data-key": start }, text);
  mark.classList.toggle("linked", chain.mentions.length > 1);
  mark.classList.toggle("related", related.has(chain));
  mark.classList.toggle("selected", chain === selected());
  mentionsUnder.set(mark, covering);
  return mark;
}

function highlightSearch(blocks) {
  const spellings = listed.terms.flat().filter((spelling) => spelling.length > 1);
  const found = new Highlight();
  for (const block of blocks.filter((each) => spellings.length && has(fold(each.textContent), spellings))) {
    const letters = foldedLetters(block);
    const words = letters.map(({ letter }) => letter).join("");
    for (const spelling of spellings) {
      for (let at = words.indexOf(spelling); at >= 0; at = words.indexOf(spelling, at + 1)) {
        const [first, last] = [letters[at], letters[at + spelling.length - 1]];
        const ends = { startContainer: first.node, startOffset: first.at, endContainer: last.node, endOffset: last.at + 1 };
        found.add(new StaticRange(ends));
      }
    }
  }
  CSS.highlights.set("found", found);
}

/** Each letter of a block's folded text, with the place that it came from: "ß" gives two. */
function foldedLetters(block) {
  const [walker, letters] = [document.createTreeWalker(block, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (let at = 0; at < node.length; at++) {
      for (const letter of fold(node.data[at]).split("")) letters.push({ letter, node, at });
    }
  }
  return letters;
}
