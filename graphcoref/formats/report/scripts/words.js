// Numbers, dates and lists, as the page words them.

const MONTHS = "January February March April May June July August September October November December".split(" ");

const number = (value) => value.toLocaleString("en");
const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
const percent = (share) => `${Math.round(100 * share)}%`;
/** Cuts between words, unless the last one is very long. */
const clip = (text, size) => (text.length > size ? `${text.slice(0, size).replace(/[\s,;:.]*\s\S{0,14}$|.$/su, "")}…` : text);
const quoted = (text, size = 60) => `“${clip(text, size)}”`;
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const listing = (texts) => new Intl.ListFormat("en-GB").format(texts);
const firstFew = (texts, most) => texts.slice(0, most).join(", ") + (texts.length > most ? ` +${texts.length - most}` : "");

const numbersIn = (text) => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
const distinct = (items) => [...new Set(items)];

/** The items by key, as [key, items], the largest group first. */
const tally = (items, keyOf) => [...Map.groupBy(items, keyOf)].sort(([, one], [, other]) => other.length - one.length);

/** From ISO days: "4 Mar 2024", "4–10 Mar 2024", "Mar 2024", "2024" or "4 Mar – 2 Apr 2024". */
function days(start, end = start) {
  const [first, last] = [start, end].map((iso) => iso.split("-").map(Number));
  const spell = ([year, month, day]) => [day, MONTHS[month - 1].slice(0, 3), year];
  let [from, to] = [spell(first), spell(last)];
  if (first[2] === 1 && last[2] === new Date(last[0], last[1], 0).getDate()) {
    const wholeYears = first[1] === 1 && last[1] === 12;
    [from, to] = [from, to].map((parts) => parts.slice(wholeYears ? 2 : 1));
  }
  from = from.slice(0, from.findLastIndex((each, index) => each !== to[index]) + 1);
  return [from.join(" "), to.join(" ")].filter(Boolean).join(from.length > 1 ? " – " : "–");
}
