// The card beside a word or a sentence, with what is wrong and what could stand there.

import { all, make, one } from "./dom.js";
import { number } from "./panel.js";
import { say } from "./wording.js";

/** @typedef {[import("./marks.js").Span, string][]} Edits */
/** @typedef {{text: string, kind: string, source: string, effect: number | null, edits: Edits}} Alternative */

export const card = one("#advice");

/**
 * @param {object} advice
 * @param {string | null} advice.word
 * @param {string[]} advice.messages
 * @param {Alternative[]} advice.alternatives
 * @param {DOMRect} advice.beside
 * @param {{apply: (edits: Edits) => void, know: (() => void) | null, close: () => void}} actions
 */
export function showAdvice({ word, messages, alternatives, beside }, { apply, know, close }) {
  const groups = Object.entries(Object.groupBy(alternatives, ({ kind }) => kind)).flatMap(([kind, own]) => {
    const items = (own ?? []).map(({ text, source, effect, edits }) => {
      const change = effect === null ? [] : [say("effect", number(effect, { signDisplay: "exceptZero", maximumFractionDigits: Math.abs(effect) < 1 ? 2 : 1 }))];
      const about = make("small", {}, [say(source), ...change].join(" · "));
      return make("li", {}, make("button", { onclick: () => apply(edits) }, text, " ", about));
    });
    return [make("h3", {}, say(kind)), make("ul", {}, ...items)];
  });
  const notes = word && !groups.length ? [...messages, say("nothingSafe")] : messages;
  /** @type {(key: string, onclick: () => void) => HTMLElement} */
  const action = (key, onclick) => make("button", { className: "quiet", onclick }, say(key));
  card.replaceChildren(
    make("h2", { id: "advice-title" }, word ?? say("sentence")),
    make("div", { id: "advice-notes" }, ...notes.map((note) => make("p", {}, note))),
    ...groups,
    make("p", { className: "actions" }, ...(know ? [action("know", know)] : []), action("close", close)),
  );
  const desk = one("main").getBoundingClientRect();
  card.setAttribute("aria-describedby", "advice-notes");
  card.style.setProperty("--top", `${beside.bottom - desk.top + 8}px`);
  card.style.setProperty("--left", `${Math.max(0, Math.min(beside.left - desk.left - 20, one("#desk").getBoundingClientRect().right - desk.left - 400))}px`);
  card.hidden = false;
  card.scrollIntoView({ block: "nearest" });
  card.onkeydown = (event) => {
    const buttons = all("button", card);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) buttons.at((buttons.findIndex((own) => own === document.activeElement) + step) % buttons.length)?.focus();
    if (event.key === "Escape") close();
    if (step) event.preventDefault();
  };
}
