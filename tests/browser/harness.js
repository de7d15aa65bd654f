// Runs the built `plainly` and a real Chromium. PLAINLY_SCREENSHOTS names a folder for a picture of every page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PLAINLY = process.env.PLAINLY ?? join(ROOT, "target/debug/plainly");
export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

export const scratch = mkdtempSync(join(tmpdir(), "plainly-"));
process.env.PLAINLY_DATA_DIR = join(scratch, "data");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function plainly(...words) {
  return execFileSync(PLAINLY, words, { encoding: "utf8", stdio: "pipe" });
}

export function edit(file, ...edits) {
  const replace = (text, [old, wanted]) => {
    assert.ok(text.includes(old), old);
    return text.replace(old, wanted);
  };
  writeFileSync(file, edits.reduce(replace, readFileSync(file, "utf8")));
}

/** The server stops when the test ends. */
export async function serve(test, ...options) {
  // With this signal ignored, a limit on file size acts as a full disk does.
  const server = spawn("bash", ["-c", `trap '' XFSZ; exec "$@"`, "-", PLAINLY, "serve", "--port", "0", ...options]);
  let log = "";
  server.stderr.on("data", (more) => (log += more));
  test.after(() => server.kill("SIGKILL"));
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "close").then(() => [""])]);
  assert.match(String(said), /Listening/, log);
  return { pid: server.pid, url: /http:\S+/.exec(said)[0], secret: /Secret +(\S+)/.exec(said)?.[1], log: () => log };
}

/** A page in a browser of its own. The test fails if a script does, or if the content security policy blocks anything. */
export async function open(test, url, options = {}) {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(15000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Checks WCAG 2.2 AA, and that nothing sticks out sideways, at both widths. */
export async function inspect(page, name) {
  const own = page.viewportSize();
  await page.evaluate(`window.axe || (() => {${axe.source}\n})()`);
  for (const size of [PHONE, DESKTOP]) {
    await page.setViewportSize(size);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }));
    assert.deepEqual(violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
    const folder = process.env.PLAINLY_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${size.width}.png`), fullPage: true });
  }
  await page.setViewportSize(own);
}
