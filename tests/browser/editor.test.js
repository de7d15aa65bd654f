import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, inspect, open, plainly, scratch, serve } from "./harness.js";

const LEAFLET = join(ROOT, "examples/leaflet.docx");

async function drop(page, path) {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "leaflet.docx"));
    return transfer;
  }, [...readFileSync(path)]);
  await page.dispatchEvent("#text", "drop", { dataTransfer });
}

async function clickWord(page, word) {
  const box = await page.locator("#marks .word", { hasText: word }).first().evaluate((own) => own.getClientRects()[0].toJSON());
  await page.mouse.click(box.x + 15, box.y + box.height / 2);
}

const needle = (page) => page.locator("#gauge").evaluate((own) => parseFloat(own.style.getPropertyValue("--value")));
const reviewed = (page) => page.waitForResponse("**/editor/review").then(() => page.waitForTimeout(100));

test("a Word file is dropped, improved, undone, downloaded and opened again", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await page.getByText("Difficulty").first().waitFor();
  await inspect(page, "editor-empty");
  await drop(page, LEAFLET);
  await page.waitForSelector("#marks .word");
  const [before, text] = [await needle(page), await page.inputValue("#text")];
  assert.equal(before, JSON.parse(plainly("score", LEAFLET, "--format", "jsonl")).difficulty);

  await clickWord(page, "myocardial");
  await page.getByText("Replace it with").waitFor();
  await inspect(page, "editor");
  await Promise.all([reviewed(page), page.click("#advice li button")]);
  assert.match(await page.inputValue("#text"), /incidence of heart attack/);
  assert.ok((await needle(page)) < before);
  await Promise.all([reviewed(page), page.click("#undo")]);
  assert.deepEqual([await needle(page), await page.inputValue("#text")], [before, text]);

  // The rest goes by keyboard.
  await page.locator("#text").evaluate((area) => area.setSelectionRange(area.value.indexOf("renal"), area.value.indexOf("renal")));
  await page.keyboard.press("Control+Enter");
  await page.waitForSelector("#advice button:focus");
  await Promise.all([reviewed(page), page.keyboard.press("Enter")]);
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\n\nAsk us <b>anything</b>.");
  await page.reload();
  await page.click("#compare");
  await page.getByText("· difficulty").nth(1).waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.click("summary");
  await inspect(page, "editor-dark");
  const edited = await page.inputValue("#text");
  assert.match(edited, /kidney[^]*Ask us <b>anything/);
  assert.equal(await page.locator("main b").count(), 0);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const result = join(process.env.PLAINLY_SCREENSHOTS ?? scratch, download.suggestedFilename());
  await download.saveAs(result);
  const again = await open(t, server.url);
  await again.getByText("Difficulty").first().waitFor();
  await again.setInputFiles("#file", result);
  await again.waitForSelector("#marks .word");
  assert.equal(await again.inputValue("#text"), edited);
  assert.equal(server.log(), "");
});

test("Japanese is typed through an input method, on a page in Japanese", async (t) => {
  const page = await open(t, (await serve(t)).url, { locale: "ja-JP" });
  await page.getByText("あなたの文章").waitFor();
  await page.fill("#text", "😀熱が高いときは");
  await reviewed(page);
  const [session, requests] = [await page.context().newCDPSession(page), []];
  page.on("request", (request) => requests.push(request.url()));
  await session.send("Input.imeSetComposition", { text: "げねつざい", selectionStart: 5, selectionEnd: 5 });
  await page.waitForTimeout(400);
  assert.deepEqual(requests, []);
  await session.send("Input.insertText", { text: "解熱剤を飲んでください。" });
  await page.locator("#marks .word", { hasText: "解熱剤" }).waitFor();
  await page.keyboard.press("F8");
  await page.waitForSelector("#advice button:focus");
  await inspect(page, "editor-japanese");
  await page.keyboard.press("Enter");
  assert.equal(await page.inputValue("#text"), "😀熱が高いときは熱を下げる薬を飲んでください。");
});

test("targets, known words and a trained model take effect", async (t) => {
  const [table, model] = [join(scratch, "graded.csv"), join(scratch, "ours.model")];
  const rows = Array.from({ length: 30 }, (_, at) => `${"We saw a cat and ".repeat(at % 10)}the ${"big ".repeat(at % 7)}dog ran home.,${500 + at % 10}`);
  writeFileSync(table, `text,grade\n${rows.join("\n")}`);
  plainly("train", table, "--label", "grade", "--features", "surface", "--output", model);
  const page = await open(t, (await serve(t, "--model", model)).url);
  await page.getByText("Your text").waitFor();
  await page.fill("#text", "You have hypertension now.");
  await clickWord(page, "hypertension");
  await page.getByText("My readers know it").click();
  await page.waitForSelector("#marks .word", { state: "detached" });
  await page.click("summary");
  await page.selectOption("[name=model]", "ours");
  await page.fill("[name=bound]", "100");
  await page.keyboard.press("Tab");
  await page.getByText(/Difficulty (49|50)\d.*misses the target of 100/).waitFor();
});

test("a second tab follows the draft, and does not overwrite it", async (t) => {
  const first = await open(t, (await serve(t)).url);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.waitForSelector("#text:enabled");
  await first.fill("#text", "Words that took all day to find.");
  await second.waitForFunction(() => document.querySelector("#text").value.includes("all day"));
  await Promise.all([reviewed(second), second.click("#compare")]);
  await first.reload();
  await first.waitForSelector("#text:enabled");
  assert.equal(await first.inputValue("#text"), "Words that took all day to find.");
});

test("marks stay under their words to the end of a long text", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await page.waitForSelector("#text:enabled");
  await page.setInputFiles("#file", { name: "long.txt", mimeType: "text/plain", buffer: Buffer.from("Take it.\n\n".repeat(2000)) });
  await page.getByText("4,000").waitFor();
  const [text, marks] = await page.evaluate(() => {
    const area = document.querySelector("#text");
    area.style.height = "0";
    return [area.scrollHeight, document.querySelector("#marks > :last-child").offsetTop + parseFloat(getComputedStyle(area).lineHeight)];
  });
  assert.ok(Math.abs(text - marks) < 3, `${text} and ${marks}`);
});
