// What the tasks need beyond a plain form.

import { all, one } from "./dom.js";

/**
 * Gives the fields to add to an answer, or null to hold it back.
 * @typedef {(event: SubmitEvent) => Record<string, string> | null} Finish
 */

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} gone Fires when the page is replaced.
 * @param {() => void} sendNow
 * @returns {Finish}
 */
export function startTask(form, gone, sendNow) {
  if (form.dataset.kind === "reading") return timeReading(gone);
  if (form.dataset.kind === "rank") return linkBoard(form);
  for (const note of all("#wait", form)) {
    setTimeout(() => {
      for (const button of all("button", form)) button.removeAttribute("disabled");
      note.textContent = note.dataset.awake ?? "";
    }, Number(note.dataset.wait));
  }
  for (const clock of all("#clock", form)) countDown(clock, gone, sendNow);
  return () => ({});
}

/**
 * @param {AbortSignal} signal
 * @returns {Finish}
 */
function timeReading(signal) {
  let start = performance.now();
  let hasLeft = document.hidden;
  // A task queued from an animation frame runs just after that frame is painted.
  requestAnimationFrame(() => setTimeout(() => (start = performance.now())));
  addEventListener("blur", () => (hasLeft = true), { signal });
  document.addEventListener("visibilitychange", () => (hasLeft = true), { signal });
  return (event) => ({ milliseconds: Math.max(0, event.timeStamp - start).toFixed(1), left: hasLeft ? "yes" : "" });
}

/**
 * @param {HTMLElement} clock
 * @param {AbortSignal} gone
 * @param {() => void} sendNow
 */
function countDown(clock, gone, sendNow) {
  const end = performance.now() + Number(clock.dataset.left);
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    one("strong", clock).textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (gone.aborted) return;
    if (left > 0) setTimeout(tick, 200);
    else queueMicrotask(sendNow);
  };
  tick();
}

/**
 * Keeps each lane of the board and its typed score the same.
 * @param {HTMLFormElement} form
 * @returns {Finish}
 */
function linkBoard(form) {
  const { fewest, mostPins, unscored, tooFew, tooMany } = one("#board", form).dataset;
  const [sliders, scores, pins] = ["range", "number", "checkbox"].map(
    (type) => /** @type {HTMLInputElement[]} */ (all(`input[type=${type}]`, form)),
  );
  all(".lane", form).forEach((lane, at) => {
    const [slider, score] = [sliders[at], scores[at]];
    score.oninput = () => {
      slider.value = score.value || "0";
      slider.ariaValueText = score.value || (unscored ?? "");
      lane.style.setProperty("--score", slider.value);
      lane.classList.toggle("scored", score.value !== "");
    };
    // A click that leaves the slider at zero changes nothing, and still means zero.
    slider.oninput = slider.onclick = () => {
      score.value = slider.value;
      score.dispatchEvent(new Event("input", { bubbles: true }));
    };
    score.dispatchEvent(new Event("input"));
  });
  return () => {
    const pinned = scores.filter((_, at) => pins[at].checked);
    const hasFew = scores.filter((score) => score.value !== "").length < Number(fewest);
    const hasMany = pinned.length > Number(mostPins) || pinned.some((score) => score.value === "");
    one("#fault", form).textContent = (hasFew && tooFew) || (hasMany && tooMany) || "";
    return hasFew || hasMany ? null : {};
  };
}
