// The side panel: the score, the targets, and the changes that would help most.

import { make, one } from "./dom.js";
import { say } from "./wording.js";

/** @typedef {import("./marks.js").Span} Span */
/** @typedef {[span: Span, isWord: boolean, message: string]} Mark */
/**
 * @typedef {object} Score
 * @property {string | null} lang
 * @property {number | null} difficulty
 * @property {Span | null} difficulty_interval
 * @property {{name: string} | null} model
 * @property {number | null} grade
 * @property {string | null} level
 * @property {number | null} reading_seconds
 * @property {{words: number}} counts
 * @property {string[]} warnings
 */
/**
 * @typedef {object} Review
 * @property {Score} score
 * @property {boolean} is_on_scale
 * @property {[measure: string, bound: number, value: number | null, isMet: boolean][]} targets
 * @property {number} limit
 * @property {[Span, number][]} sentences
 * @property {Mark[]} marks
 * @property {Mark[]} worst
 */

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, options) {
  return value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1, ...options });
}

/**
 * @param {Review | null} review
 * @param {number} [decimals] On the scale of 0 to 100.
 */
export function difficultyOf(review, decimals = 1) {
  const value = review?.score.difficulty ?? null;
  return value === null ? "–" : number(value, { maximumFractionDigits: review?.is_on_scale ? decimals : 2 });
}

/**
 * @param {Review | null} review
 * @param {string} text
 * @param {(span: Span) => void} visit
 */
export function showPanel(review, text, visit) {
  const score = review?.score;
  const value = review?.is_on_scale ? (score?.difficulty ?? null) : null;
  const [low, high] = score?.difficulty_interval ?? [value, value];
  one("#difficulty").textContent = difficultyOf(review, 0);
  one("#level").textContent = value === null ? "" : say("outOf");
  one("#gauge").hidden = value === null;
  for (const [name, share] of Object.entries({ value, low, high })) one("#gauge").style.setProperty(`--${name}`, `${share}%`);
  one("#interval").textContent = score?.difficulty_interval ? say("interval", ...score.difficulty_interval.map(Math.round)) : "";

  const seconds = score?.reading_seconds;
  const facts = {
    level: score?.level && say(score.level),
    grade: score?.grade && number(score.grade),
    time: seconds && (seconds < 55 ? say("seconds", Math.ceil(seconds)) : say("minutes", Math.round(seconds / 60))),
    words: number(score?.counts.words ?? 0),
    model: score?.model?.name !== "default" && score?.model?.name,
  };
  const rows = Object.entries(facts).flatMap(([name, fact]) => (fact ? [make("dt", {}, say(name)), make("dd", {}, fact)] : []));
  one("#facts").replaceChildren(...rows);

  const verdicts = (review?.targets ?? []).map(([measure, bound, own, isMet]) => {
    const name = measure === "smog" ? "SMOG" : say(measure);
    if (own === null) return make("p", { className: "soft" }, say("unmeasured", name));
    const measured = `${name} ${number(own)}`;
    return make("p", { className: isMet ? "" : "danger" }, say(isMet ? "met" : "missed", measured, number(bound)));
  });
  const isShort = score && score.counts.words > 0 && score.counts.words < 100;
  const notes = [...(isShort ? [say("short")] : []), ...(score?.counts.words ? score.warnings : [])].map((note) => note.replace(/; --lang.*/, ""));
  one("#verdicts").replaceChildren(...verdicts, ...notes.map((note) => make("p", { className: "soft" }, note)));

  const changes = (review?.worst ?? []).map(([span, isWord, message]) => {
    const excerpt = isWord ? [] : [make("small", {}, text.slice(span[0], Math.min(span[1], span[0] + 60)))];
    return make("li", {}, make("button", { onclick: () => visit(span) }, message, ...excerpt));
  });
  one("#changes").replaceChildren(...changes);
  one("#none").hidden = changes.length > 0;
  one("#help").hidden = !score?.counts.words;
}
