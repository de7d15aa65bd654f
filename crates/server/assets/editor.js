// The editor: keeps the text, asks the server about it, and wires the controls.

import { card, showAdvice } from "./advice.js";
import { all, keep, kept, make, one } from "./dom.js";
import { keepFile, keptFile } from "./draft.js";
import { boxAt, follow, mark } from "./marks.js";
import { difficultyOf, showPanel } from "./panel.js";
import { LANGUAGES, say } from "./wording.js";

/** @typedef {import("./panel.js").Review} Review */

const PAUSE_MILLISECONDS = 120;
/** A sentence this near the audience's limit is shaded lightly. */
const NEAR_LIMIT = 20;

/** @type {HTMLTextAreaElement} */
const area = one("#text");
/** @type {HTMLFormElement} */
const form = one("#settings");
const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const session = randomId();
const blank = () => ({ id: randomId(), before: "", format: "txt", name: "", takesEdits: false });

/** @type {import("./draft.js").Origin} */
let origin = blank();
let stored = "";
/** @type {File | null} */
let file = null;
/** @type {{text: string, review: Review | null}} */
let latest = { text: "", review: null };
let reviewing = Promise.resolve();
let timer = 0;
let isComposing = false;
let isReady = false;

const settings = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @param {unknown} fault */
function complain(fault) {
  one("#fault").textContent = fault instanceof TypeError ? say("unreachable") : fault instanceof Error ? fault.message.replace(/; --lang.*/, "") : String(fault);
}

/**
 * @param {string} path
 * @param {FormData | object} body
 */
async function post(path, body) {
  const request = body instanceof FormData ? { body } : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(`/editor/${path}`, { method: "POST", ...request });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

/**
 * @param {string} path
 * @param {object} more
 */
async function ask(path, more) {
  const { audience, measure, bound, model, lang, known, wording } = settings();
  const targets = bound ? [`${measure}=${bound}`] : [];
  const knownWords = known.toWellFormed().split(/[\n,;、]/).filter((word) => word.trim());
  const choices = { audience, model: model || null, lang: lang || null, messages: wording, targets, known_words: knownWords };
  return (await post(path, { session, format: origin.format, choices, ...more })).json();
}

function keepDraft() {
  const draft = { text: area.value, origin };
  // A tab that was only looked at must not overwrite what another has written.
  if (JSON.stringify(draft) === stored) return;
  if (keep("plainly-draft", draft)) stored = JSON.stringify(draft);
  else complain(say("notKept"));
}

/** There is one draft, which every tab shows. */
async function takeDraft() {
  const draft = kept("plainly-draft") ?? { text: "", origin };
  [origin, stored] = [draft.origin, JSON.stringify(draft)];
  const shown = show(draft.text);
  file = await keptFile(origin.id);
  await shown;
}

/** One review runs at a time, and one that the text has overtaken is dropped. */
function refresh() {
  clearTimeout(timer);
  timer = 0;
  return (reviewing = reviewing.then(async () => {
    const text = area.value;
    if (timer) return;
    /** @type {Review | null} */
    const review = await ask("review", { text: text.toWellFormed() }).catch((fault) => (complain(fault), null));
    if (review) complain("");
    keepDraft();
    if (text !== area.value) return;
    latest = { text, review };
    showMarks(review);
    one("#badge").textContent = review?.score.counts.words ? say("effect", difficultyOf(review, 0)) : "";
    showPanel(review, text, visit);
    if (review?.score.lang) one("#sheets").lang = review.score.lang;
    one("#after-score").textContent = one("#before").hidden ? "" : `· ${say("effect", difficultyOf(review))}`;
  }));
}

/** @param {Review | null} review */
function showMarks(review) {
  if (!review) return mark([]);
  const whole = new Set(review.sentences.map(([span]) => String(span)));
  const flagged = new Set(review.marks.filter(([, isWord]) => !isWord).map(([span]) => String(span)));
  const sentences = review.sentences.flatMap(([[start, end], difficulty]) => {
    const kind = flagged.has(`${start},${end}`) ? "hardest" : difficulty > review.limit - NEAR_LIMIT && "hard";
    return kind ? [{ start, end, kind }] : [];
  });
  const parts = review.marks.filter(([span, isWord]) => isWord || !whole.has(String(span)));
  mark([...sentences, ...parts.map(([[start, end], isWord]) => ({ start, end, kind: isWord ? "word" : "phrase" }))]);
}

function edited() {
  card.hidden = true;
  follow(area.value);
  clearTimeout(timer);
  // Half-converted kana are not yet the writer's text.
  if (!isComposing) timer = setTimeout(refresh, PAUSE_MILLISECONDS);
}

/** @param {import("./advice.js").Edits} edits */
async function apply(edits) {
  const [start, end] = [edits[0][0][0], edits[edits.length - 1][0][1]];
  const text = edits.map(([[, to], own], at) => own + area.value.slice(to, edits[at + 1]?.[0][0] ?? end)).join("");
  origin.before ||= area.value;
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, end);
  // This is the one way to change a text area that its own undo can take back.
  document.execCommand("insertText", false, text);
  await refresh();
  one("#news").textContent = say("effect", difficultyOf(latest.review));
}

/**
 * @param {number} at
 * @param {"click" | "key" | "list"} by A click opens only marks, and leaves the caret in the text.
 * @param {boolean} [isSentence]
 */
async function advise(at, by, isSentence = false) {
  if (latest.text !== area.value) await refresh();
  const { text, review } = latest;
  /** @param {[import("./marks.js").Span, ...unknown[]]} own */
  const covers = ([[start, end]]) => start <= at && at <= end;
  const here = (review?.marks ?? []).filter((own) => covers(own) && !(isSentence && own[1]));
  const flagged = here.findLast(([, isWord]) => isWord);
  card.hidden = true;
  if (!review || (by === "click" && !here.length)) return;
  const inside = flagged?.[0][0] ?? (/[\p{L}\p{N}]/u.test(text[at] ?? "") ? at : Math.max(0, at - 1));
  const found = flagged || by === "key" ? await ask("alternatives", { text: text.toWellFormed(), at: inside }).catch(complain) : null;
  if (text !== area.value) return;
  const word = found ? text.slice(...found[0]) : null;
  const sentence = flagged ? undefined : review.sentences.find(covers);
  const messages = (flagged ? here.filter(([, isWord]) => isWord) : here).map(([, , message]) => message);
  if (sentence) messages.push(say("sentenceScore", sentence[1]));
  if (!word && !messages.length) return;
  const close = () => {
    card.hidden = true;
    area.focus({ preventScroll: true });
  };
  const know = () => {
    form.known.value = `${form.known.value}\n${word?.replace(/\s+/g, " ")}`.trim();
    form.dispatchEvent(new Event("change"));
    close();
  };
  showAdvice({ word, messages, alternatives: found?.[1] ?? [], beside: boxAt(found?.[0][0] ?? at) }, { apply, know: flagged ? know : null, close });
  if (by !== "click") one("button", card).focus({ preventScroll: true });
}

/** @param {import("./marks.js").Span} span */
function visit(span) {
  area.setSelectionRange(span[0], span[0]);
  scrollBy(0, boxAt(span[0]).top - innerHeight / 4);
  advise(span[0], "list", !latest.review?.marks.some(([own, isWord]) => isWord && String(own) === String(span)));
}

let visited = -1;

/** @param {boolean} isBackward */
function visitNext(isBackward) {
  const spans = (latest.review?.marks ?? []).map(([span]) => span);
  const at = area.selectionStart;
  const step = isBackward ? -1 : 1;
  const beyond = isBackward ? spans.findLastIndex(([start]) => start < at) : Math.max(0, spans.findIndex(([start]) => start >= at));
  visited = ((spans[visited]?.[0] === at ? visited + step : beyond) + spans.length) % spans.length;
  if (spans.length) visit(spans[visited]);
}

/**
 * @param {File | null} chosen With none, the editor starts empty.
 */
async function replace(chosen) {
  if (area.value.trim() && (area.value !== origin.before || !origin.name) && !confirm(say("discard"))) return;
  const sent = new FormData();
  sent.set("file", chosen ?? "");
  const { text, warnings, ...read } = chosen ? await (await post("open", sent)).json() : { text: "", warnings: [] };
  // A copy, since a file on disk can change or go while the draft lives on.
  file = chosen && read.takesEdits ? new File([await chosen.arrayBuffer()], chosen.name) : null;
  origin = { ...blank(), ...read, before: text, name: chosen?.name ?? "" };
  const isKept = await keepFile(origin.id, file).then(() => true, () => !file);
  await show(text);
  if (warnings.length || !isKept) complain(isKept ? warnings.join("; ") : say("notKept"));
}

/** @param {string} text */
async function show(text) {
  area.value = text;
  area.setSelectionRange(0, 0);
  one("#name").textContent = origin.name;
  edited();
  await Promise.all([refresh(), showBefore()]);
}

async function showBefore() {
  if (one("#before").hidden) return;
  one("#original").textContent = origin.before;
  const review = await ask("review", { session: `${session}-before`, text: origin.before.toWellFormed() }).catch(() => null);
  one("#before-score").textContent = `· ${say("effect", difficultyOf(review))}`;
}

async function download() {
  const [, stem, ending] = /^(.*?)(\.[^.]*)?$/.exec(origin.name || "text") ?? [];
  let [content, name] = [new Blob([area.value]), `${stem}.simplified.${origin.format}`];
  if (origin.takesEdits) {
    const sent = new FormData();
    sent.set("file", file ?? "");
    sent.set("text", area.value);
    try {
      if (!file) throw new Error(say("fileGone"));
      [content, name] = [await (await post("save", sent)).blob(), `${stem}.simplified${ending ?? ""}`];
    } catch (fault) {
      complain(say("asText", /** @type {Error} */ (fault).message));
    }
  }
  const link = make("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function translate() {
  document.documentElement.lang = settings().wording;
  for (const element of all("[data-say]")) element.textContent = say(element.dataset.say ?? "");
  for (const heading of all("#sheets h2")) heading.lang = settings().wording;
  area.placeholder = say("placeholder");
}

area.oninput = (event) => {
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste" && !latest.text.trim()) origin.before ||= area.value;
  edited();
};
area.addEventListener("compositionstart", () => (isComposing = true));
area.addEventListener("compositionend", () => ((isComposing = false), edited()));
area.onclick = () => area.selectionStart === area.selectionEnd && advise(area.selectionStart, "click");
area.onscroll = () => area.scrollTo(0, 0);
onkeydown = (event) => {
  if (event.isComposing) return;
  if (event.key === "F8") visitNext(event.shiftKey);
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target === area) advise(area.selectionStart, "key");
  else if (event.key === "Escape") card.hidden = true;
  else return;
  event.preventDefault();
};
onpointerdown = ({ target }) => card.contains(/** @type {Node} */ (target)) || (card.hidden = true);
ondragover = ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") replace(event.dataTransfer.files[0]).catch(complain);
};
ondragleave = () => document.body.classList.remove("dropping");
onpagehide = onblur = () => isReady && keepDraft();
onstorage = ({ key }) => key === "plainly-draft" && isReady && takeDraft();

/** @type {HTMLInputElement} */
const picker = one("#file");
picker.onchange = () => picker.files?.[0] && replace(picker.files[0]).catch(complain).finally(() => (picker.value = ""));
one("#open").onclick = () => picker.click();
one("#new").onclick = () => replace(null).then(() => area.focus());
one("#download").onclick = download;
one("#undo").onclick = () => (area.focus({ preventScroll: true }), document.execCommand("undo"));
one("#compare").onclick = () => {
  origin.before ||= area.value;
  one("#before").hidden = !one("#before").hidden;
  one("#compare").ariaPressed = String(!one("#before").hidden);
  showBefore();
  refresh();
};
form.onsubmit = (event) => event.preventDefault();
form.onchange = () => {
  keep("plainly-settings", settings());
  translate();
  showBefore();
  refresh();
};

const { models, audience } = await (await fetch("/editor/choices")).json();
form.model.append(...models.map((/** @type {string} */ name) => make("option", { value: name }, name)));
const wording = LANGUAGES.find((code) => navigator.language.startsWith(code)) ?? "en";
for (const [name, value] of Object.entries({ audience, wording, ...kept("plainly-settings") })) form[name].value = value;
// A model that the server was started with is the one that its owner wants to see.
if (form.model.selectedIndex < 0 || models.length && !models.includes(form.model.value)) form.model.value = models[0] ?? "";
translate();
isReady = true;
area.disabled = false;
takeDraft();
