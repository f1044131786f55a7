// Finds chains and articles. A search is a list of terms that must all match, and a term is a list
// of spellings, of which one must.

// Letters that Unicode does not take apart into a base and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss", þ: "th", "’": "'", "‘": "'" };
const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|").toLowerCase()}|sept)\\b\\.?`;
const DAY = "\\d{1,2}(?:st|nd|rd|th)?\\b";
const DATE = `(?:${DAY} ${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?|${MONTH} \\d{4}|\\d{1,2}[./]\\d{1,2}[./]\\d{4}`;
const TERM = new RegExp(`["“„«](?<phrase>[^"“”»]+)["“”»]?|(?<date>${DATE})|[^\\s"“”„«»]+`, "g");

const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^ -~]/g, (sign) => PLAIN[sign] ?? sign);

function searchTerms(search) {
  const terms = [...fold(search).replace(/\s+/g, " ").matchAll(TERM)].map(({ 0: word, groups: { phrase, date } }) => {
    const text = (phrase ?? word).replace(/^[' ]+|[', ]+$/g, "");
    return date || new RegExp(`^(?:${DATE})$`).test(text) ? [text, ...isoSpellings(text)] : [text];
  });
  return terms.filter(([text]) => text);
}

/** "5 may 2024" gives "2024-05-05", "may 5" gives "-05-05", and "5/6/2024" gives both readings. */
function isoSpellings(date) {
  const year = date.match(/\d{4}/)?.[0] ?? "";
  const [first, second] = (date.match(/(?<!\d)\d{1,2}(?!\d)/g) ?? []).map((digits) => digits.padStart(2, "0"));
  if (second) return [`${year}-${second}-${first}`, `${year}-${first}-${second}`];
  const month = MONTHS.findIndex((name) => date.includes(fold(name.slice(0, 3)))) + 1;
  return [`${year}-${String(month).padStart(2, "0")}-${first ?? ""}`];
}

const has = (words, term) => term.some((spelling) => words.includes(spelling));

function wordsOf(chain) {
  const wordings = distinct(chain.mentions.map((mention) => mention.text));
  return (chain.words ??= fold([chain.name, chain.date?.start, chain.date?.end, ...wordings].join("\n")));
}

const citationWords = (article) => (article.cited ??= fold([article.source, article.date].join("\n")));

/** Those that match by their own words come first, then those that need a status, outlet, date or participant. */
function searchChains(some, terms) {
  if (!terms.length) return some;
  const own = (chain, term) => has(wordsOf(chain), term);
  const related = (chain, term) =>
    term.includes(chain.status) ||
    chain.articles.some((article) => has(citationWords(article), term)) ||
    (chain.kind === "event" && chain.mentions.flatMap(shownRoles).some(({ partner }) => own(partner.chain, term)));
  const found = some.filter((chain) => terms.every((term) => own(chain, term) || related(chain, term)));
  const groups = Map.groupBy(found, (chain) => terms.every((term) => own(chain, term)));
  return [true, false].flatMap((isOwn) => groups.get(isOwn) ?? []);
}

function articleMatches(article, terms) {
  if (!terms.length) return true;
  article.words ??= fold([article.id, article.name, article.source, article.date, article.text].join("\n"));
  return terms.every((term) => has(article.words, term));
}
