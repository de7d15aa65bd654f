// Prints how long the editor's page is busy for each key in a long text. Usage: node typing.bench.js, with
// PLAINLY_TEXT naming the text.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, serve } from "./harness.js";

test("typing", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await page.getByText("Your text").waitFor();
  await page.setInputFiles("#file", { name: "long.txt", mimeType: "text/plain", buffer: readFileSync(process.env.PLAINLY_TEXT) });
  await page.waitForSelector("#marks .word");
  await page.locator("#text").evaluate((area) => (area.focus(), area.setSelectionRange(300, 300)));
  await page.evaluate(() => {
    window.waits = [];
    addEventListener("keydown", (key) => requestAnimationFrame(() => setTimeout(() => window.waits.push(performance.now() - key.timeStamp))));
  });
  for (const word of "some more words are typed here with a pause after each one".split(" ")) {
    await page.keyboard.type(` ${word}`, { delay: 70 });
    await page.waitForTimeout(100);
  }
  const waits = (await page.evaluate(() => window.waits)).sort((a, b) => a - b);
  console.log(`waits ${waits[waits.length >> 1]} ${waits.at(-1)}`);
});
