// The buttons of a study's page for its owner, and its live results.

import { all, make, one } from "./dom.js";

const REFRESH_MILLISECONDS = 15000;

/**
 * Shows why a call failed, and then gives null.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function call(method, path, body) {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(one("#study").dataset.api + path, { method, headers, body: JSON.stringify(body) });
    const reply = response.status === 204 ? {} : await response.json();
    one("#fault").textContent = response.ok ? "" : `That failed: ${reply.detail}.`;
    return response.ok ? reply : null;
  } catch {
    one("#fault").textContent = "The server cannot be reached.";
    return null;
  }
}

/** @param {Parameters<typeof call>} request */
async function change(...request) {
  if (await call(...request)) location.reload();
}

/** @param {string} id */
function erase(id) {
  if (confirm(`Erase everything about ${id}? This cannot be undone.`)) {
    change("DELETE", `/participants/${encodeURIComponent(id.trim())}`);
  }
}

/**
 * @param {string} selector
 * @param {(value: string) => void} use Takes what was typed in the form's one field.
 */
function onSubmit(selector, use) {
  one(selector).onsubmit = (event) => {
    event.preventDefault();
    use(/** @type {HTMLInputElement} */ (one("input", one(selector))).value);
  };
}

let shown = "";

async function refresh() {
  const [results, started] = [one("#results"), performance.now()];
  const study = document.hidden ? null : await call("GET", "");
  if (study) {
    for (const tile of all("[data-stage]")) tile.textContent = study.participants[tile.dataset.stage ?? ""];
    const response = await fetch(results.dataset.source ?? "").catch(() => null);
    const html = response?.ok ? await response.text() : shown;
    // Replacing a table that is being read by keyboard would lose the reader's place.
    if (html !== shown && !results.contains(document.activeElement)) results.innerHTML = shown = html;
  }
  setTimeout(refresh, Math.max(REFRESH_MILLISECONDS, 10 * (performance.now() - started)));
}

if (document.getElementById("study")) {
  for (const button of all("[data-status]")) button.onclick = () => change("PUT", "/status", { status: button.dataset.status });
  for (const button of all("[data-revoke]")) button.onclick = () => change("DELETE", `/invitations/${button.dataset.revoke}`);
  for (const button of all("[data-erase]")) button.onclick = () => erase(button.dataset.erase ?? "");
  onSubmit("#erase", erase);
  onSubmit("#invite", async (label) => {
    const made = await call("POST", "/invitations", { label });
    const link = made && make("code", {}, new URL(made.link, location.href).href);
    if (link) one("#links").append(make("p", {}, `For ${label} (copy it now; it is not shown again): `, link));
  });
  one("#preview").onclick = async () => {
    const made = await call("POST", "/invitations", { preview: true });
    if (made) location.assign(made.link);
  };
  refresh();
}
