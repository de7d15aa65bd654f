// Sends a participant's answers until the server has them, and shows the page that comes back.

import { all, keep, kept, one } from "./dom.js";
import { startTask } from "./tasks.js";

/** @typedef {Record<string, string>} Fields */

const saving = one("#saving");
const retry = one("button", saving);
let isSending = false;
let page = new AbortController();

/** @param {"saving" | "retrying" | "refused" | ""} state */
function say(state) {
  one("p", saving).textContent = saving.dataset[state] ?? "";
  retry.hidden = state !== "retrying";
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => {
    setTimeout(resume, milliseconds);
    retry.onclick = window.ononline = resume;
  });
}

/**
 * Gives the next page, or null if the server will never take this request.
 * @param {RequestInit} request
 * @returns {Promise<string | null>}
 */
async function deliver(request) {
  for (let wait = 500; ; wait = Math.min(2 * wait, 8000)) {
    try {
      const response = await fetch(location.href, { ...request, signal: AbortSignal.timeout(20000) });
      if (response.ok) return (await response.json()).html;
      if (response.status === 425) {
        await pause((await response.json()).retry_after_ms);
        continue;
      }
      if (response.status < 500 && ![408, 429].includes(response.status)) return null;
    } catch {
      // A lost connection is retried like a failed server.
    }
    say("retrying");
    await pause(wait * (0.5 + Math.random()));
  }
}

/** What is typed or unsent on a page is kept under this key. Nothing is kept before consent. */
function draftKey() {
  const { participant } = one("main").dataset;
  return participant && `plainly-${participant}`;
}

/** @param {{fields: Fields, isSent: boolean} | null} draft */
function keepDraft(draft) {
  const key = draftKey();
  if (key) keep(key, draft && { ...draft, step: one("main").dataset.step });
}

/** @param {RequestInit} request */
async function send(request) {
  if (isSending) return;
  isSending = true;
  const slow = setTimeout(() => retry.hidden && say("saving"), 600);
  const html = await deliver(request);
  clearTimeout(slow);
  isSending = false;
  keepDraft(null);
  say(html === null ? "refused" : "");
  if (html === null) return;
  one("#screen").innerHTML = html;
  scrollTo(0, 0);
  one("h1").focus({ preventScroll: true });
  start();
  // A reload of the last page stays there, so that the participant can still withdraw.
  for (const link of all("#return")) link.click();
}

/** @param {Fields} fields */
function answer(fields) {
  if (isSending) return;
  const { version, step } = one("main").dataset;
  keepDraft({ fields, isSent: true });
  const body = JSON.stringify({ version: Number(version), step: Number(step), fields });
  send({ method: "POST", headers: { "content-type": "application/json" }, body });
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} fields
 */
function restore(form, fields) {
  for (const input of /** @type {HTMLInputElement[]} */ (all("input[name], textarea", form))) {
    if (["radio", "checkbox"].includes(input.type)) input.checked = fields[input.name] === input.value;
    else input.value = fields[input.name] ?? "";
  }
}

function start() {
  page.abort();
  page = new AbortController();
  for (const button of all("#withdraw")) button.onclick = () => send({ method: "DELETE" });
  const form = document.forms[0];
  if (!form) return;
  /** @param {HTMLElement | null} [button] */
  const values = (button) => /** @type {Fields} */ (Object.fromEntries(new FormData(form, button)));
  const draft = kept(draftKey() ?? "");
  const isCurrent = draft?.step === one("main").dataset.step;
  if (isCurrent) restore(form, draft.fields);
  const finish = startTask(form, page.signal, () => answer(values()));
  form.oninput = () => isSending || keepDraft({ fields: values(), isSent: false });
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = values(event.submitter);
    const more = "stop" in fields ? {} : finish(event);
    if (more) answer({ ...fields, ...more });
  };
  if (isCurrent && draft.isSent) answer(draft.fields);
}

start();
