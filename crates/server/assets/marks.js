// The marks under the text. Each line is drawn again only when it changes, so a long text types like a short one.

import { make, one } from "./dom.js";

/** @typedef {[number, number]} Span */
/** @typedef {{start: number, end: number, kind: string}} Stretch */
/** @typedef {{text: string, stretches: Stretch[], key: string, element: HTMLElement}} Line */

const layer = one("#marks");
/** @type {Line[]} */
let lines = [];

/**
 * @param {Line} line
 * @param {Stretch[]} stretches From the line's start. Wider ones come first.
 */
function draw(line, stretches) {
  const key = JSON.stringify(stretches);
  if (key === line.key) return line;
  const cuts = [...new Set([0, line.text.length, ...stretches.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, at) => {
    const covering = stretches.filter((own) => own.start <= cuts[at] && own.end >= end);
    /** @type {(inside: Node | string, own: Stretch) => Node} */
    const wrap = (inside, own) => make("span", { className: own.kind }, inside);
    return covering.reduceRight(wrap, line.text.slice(cuts[at], end));
  });
  line.element.replaceChildren(...pieces);
  return Object.assign(line, { stretches, key });
}

/**
 * How many items two lists share at their start, and then at their end.
 * @param {ArrayLike<string>} old
 * @param {ArrayLike<string>} now
 */
function shared(old, now) {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return [head, tail];
}

/**
 * Follows an edit at once. The marks of an edited line move along until fresh ones come.
 * @param {string} text
 */
export function follow(text) {
  const texts = text.split("\n");
  const [head, tail] = shared(lines.map((line) => line.text), texts);
  const gone = lines.slice(head, lines.length - tail);
  const added = texts.slice(head, texts.length - tail).map((text, at, all) => {
    const old = gone.length === 1 && all.length === 1 ? gone[at] : { text, stretches: [] };
    const [from, kept] = shared(old.text, text);
    /** @param {number} place */
    const moved = (place) => (place <= from ? place : Math.max(text.length - kept, place + text.length - old.text.length));
    const stretches = old.stretches.map(({ start, end, kind }) => ({ start: moved(start), end: moved(end), kind }));
    return draw({ text, stretches, key: "", element: make("div", {}) }, stretches);
  });
  const next = lines[lines.length - tail]?.element ?? null;
  for (const line of gone) line.element.remove();
  for (const line of added) layer.insertBefore(line.element, next);
  lines = [...lines.slice(0, head), ...added, ...lines.slice(lines.length - tail)];
}

/** @param {Stretch[]} stretches In the whole text. */
export function mark(stretches) {
  const waiting = stretches.toSorted((a, b) => b.start - a.start || a.end - b.end);
  /** @type {Stretch[]} */
  let open = [];
  let from = 0;
  for (const line of lines) {
    const to = from + line.text.length;
    open = open.filter(({ end }) => end > from);
    while (waiting.length && waiting[waiting.length - 1].start < to) open.push(...waiting.splice(-1));
    draw(line, open.map(({ start, end, kind }) => ({ start: Math.max(start, from) - from, end: Math.min(end, to) - from, kind })));
    from = to + 1;
  }
}

/**
 * Where a character is on the screen.
 * @param {number} offset
 */
export function boxAt(offset) {
  const line = lines.find(({ text }) => offset <= text.length || ((offset -= text.length + 1), false));
  const texts = document.createTreeWalker(line?.element ?? layer, NodeFilter.SHOW_TEXT);
  for (let node; (node = /** @type {Text} */ (texts.nextNode())); offset -= node.length) {
    if (offset >= node.length) continue;
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return range.getBoundingClientRect();
  }
  return (line?.element ?? layer).getBoundingClientRect();
}
