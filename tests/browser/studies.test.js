import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { PHONE, ROOT, edit, inspect, open, plainly, scratch, serve } from "./harness.js";

const cluster = mkdtempSync(join(tmpdir(), "plainly-postgres-"));
const PORT = "54871";
const postgres = (action) => execFileSync(join(ROOT, "tests/postgres.sh"), [action, cluster, PORT], { stdio: "inherit" });
postgres("start");
after(() => {
  postgres("stop");
  rmSync(cluster, { recursive: true });
});

let studies = 0;

async function launch(t, database, template, edits = [], lang = "en") {
  const name = `study${++studies}`;
  const folder = join(scratch, name);
  plainly("study", "new", folder, "--template", template, "--lang", lang);
  edit(join(folder, "study.toml"), ...edits);
  const options = [];
  if (database === "PostgreSQL") {
    execFileSync("psql", ["-q", `postgres://plainly@127.0.0.1:${PORT}/postgres`, "-c", `CREATE DATABASE ${name}`]);
    options.push("--database", `postgres://plainly@127.0.0.1:${PORT}/${name}`);
  }
  const run = (command, ...more) => plainly("study", command, folder, ...options, ...more);
  const rows = (table) => {
    run("export");
    const [names, ...lines] = readFileSync(join(folder, "export", table), "utf8").trim().split("\n").map((line) => line.split(","));
    return lines.map((cells) => Object.fromEntries(names.map((column, at) => [column, cells[at]])));
  };
  const server = await serve(t, "--study", folder, ...options);
  return { ...server, name, folder, run, rows, link: `${server.url}/s/${name}` };
}

/** Presses a button by keyboard, and waits for the next page. */
async function press(page, selector = "form button.primary") {
  const step = await page.getAttribute("main", "data-step");
  await page.locator(`${selector}:enabled`).first().press("Enter");
  await page.waitForSelector(`main:not([data-step="${step}"])`);
}

async function answerAll(page) {
  for (const group of await page.locator("fieldset").all()) await group.locator("input").first().press("Space");
}

const PAIRS = [["delay_seconds = 4", "delay_seconds = 0"]];

for (const database of ["SQLite", "PostgreSQL"]) {
  const look = (page, name) => database === "SQLite" && inspect(page, name);
  describe(database, () => {
    test("crowd", async (t) => {
      const study = await launch(t, database, "crowd", [["delay_seconds = 4", "delay_seconds = 1"]]);
      const page = await open(t, study.link, { viewport: PHONE });
      await look(page, "consent");
      await press(page);
      await look(page, "instructions");
      await press(page);
      assert.ok(await page.isDisabled("[name=choice]"));
      await press(page, "[name=choice][value='0']");
      const shown = await page.locator(".text").allInnerTexts();
      await page.reload();
      assert.deepEqual(await page.locator(".text").allInnerTexts(), shown);
      await page.waitForSelector("[name=choice]:enabled");
      await look(page, "pair");

      await page.context().setOffline(true);
      await page.click("[name=choice][value='3']");
      await page.getByText("not saved yet").waitFor();
      await page.context().setOffline(false);
      await page.getByText("3 of 20").waitFor();
      await press(page, "[name=stop]");
      await look(page, "debriefing");
      await press(page);
      await look(page, "completion");
      assert.deepEqual(study.rows("pairs.csv").map((row) => row.outcome), ["LME", "RSE"]);

      await page.click("summary");
      await press(page, "#withdraw");
      await look(page, "withdrawn");
      assert.equal(study.rows("participants.csv")[0].status, "withdrawn");
      assert.ok(!readdirSync(join(study.folder, "export")).includes("pairs.csv"));
    });

    test("experts", async (t) => {
      const study = await launch(t, database, "experts", [], "nl");
      assert.equal((await fetch(study.link)).status, 403);
      const page = await open(t, study.run("invite", "first", "--public-url", study.url).split("\t")[0]);
      await press(page);
      await press(page);
      const lanes = page.locator(".lane input");
      const box = await lanes.first().boundingBox();
      await page.mouse.move(box.x + 18, box.y + 20);
      await page.mouse.down();
      await page.mouse.move(box.x + box.width / 2, box.y + 20, { steps: 4 });
      await page.mouse.up();
      await lanes.nth(1).press("End");
      await lanes.nth(2).press("ArrowRight");
      await page.fill("[name=score3]", "50");
      await page.press("[name=pin1]", "Space");
      await page.locator("section summary").first().click();
      await page.fill("[name=comment0]", "<b>vet</b>");
      await page.click("button.primary");
      await page.getByText("minstens 5 teksten").waitFor();
      await page.fill("[name=score4]", "20");
      await page.reload();
      await look(page, "board");
      const anchor = await page.locator(".text").nth(1).innerText();
      await press(page);
      assert.deepEqual([await page.locator(".text").first().innerText(), await page.inputValue("[name=score0]")], [anchor, "100"]);
      for (const at of [1, 2, 3, 4]) await page.fill(`[name=score${at}]`, String(10 * at));
      await press(page);
      await press(page);
      assert.deepEqual(study.rows("batches.csv").map((row) => Number(row.score)), [50, 100, 1, 50, 20, 100, 10, 20, 30, 40]);
      assert.equal(study.rows("comments.csv")[0].comment, "<b>vet</b>");
      assert.match(plainly("judgments", "scale", join(study.folder, "export/batches.csv")), /logit/i);
    });

    test("reading time", async (t) => {
      const edits = [["readings = 4", "readings = 3"], ["fastest_ms_per_word = 50", "fastest_ms_per_word = 1"]];
      const study = await launch(t, database, "reading-time", edits, "ja");
      const right = readFileSync(join(study.folder, "questions.csv"), "utf8").trim().split("\n").map((line) => line.split(",")[3]);
      const page = await open(t, study.link);
      await press(page);
      await press(page);
      await look(page, "ready");
      // The page's own clock times the wait, so that a busy machine cannot stretch it unseen.
      const waited = await page.evaluate(async () => {
        document.querySelector("button.primary").click();
        await new Promise((resume) => new MutationObserver(resume).observe(document.querySelector("#screen"), { childList: true }));
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
        const start = performance.now();
        await new Promise((resume) => setTimeout(resume, 1500));
        document.querySelector("button.primary").click();
        return performance.now() - start;
      });
      for (const trial of [0, 1, 2]) {
        if (trial > 0) {
          await press(page);
          if (trial === 1) await page.evaluate(() => dispatchEvent(new Event("blur")));
          if (trial === 1) await look(page, "reading");
          await page.waitForTimeout(400);
          await press(page);
        }
        await page.waitForSelector("[name=question0]");
        if (trial === 0) await look(page, "question");
        const options = await page.locator(".options label").allInnerTexts();
        await page.check(`input[value='${options.findIndex((option) => right.includes(option) === trial < 2)}']`);
        await press(page);
        await answerAll(page);
        if (trial === 0) await look(page, "ratings");
        await press(page);
      }
      await press(page);
      const times = study.rows("times.csv");
      assert.equal(times.length, 1);
      assert.ok(Math.abs(times[0].milliseconds - waited) < 50, `${times[0].milliseconds} for ${waited}`);
      t.diagnostic(`recorded ${times[0].milliseconds} ms for a wait of 1500`);
      assert.deepEqual(study.rows("excluded_times.csv").map((row) => row.excluded), ["left the page", "wrong answer"]);
    });

    test("comprehension", async (t) => {
      const study = await launch(t, database, "comprehension", [["minutes = 3", "minutes = 0.1"]]);
      const page = await open(t, study.link);
      const seen = new Set();
      await press(page);
      while (await page.isVisible("form")) {
        const title = await page.innerText("h1");
        const isCloze = await page.isVisible("#clock");
        if (!title.includes("About this study")) assert.doesNotMatch(await page.innerHTML("#screen"), /simplified|original|attention=|id="code"/);
        await answerAll(page);
        if (!seen.has(title + isCloze)) await look(page, `comprehension-${seen.size}`);
        seen.add(title + isCloze);
        await (isCloze ? page.getByText("True or false?").waitFor() : press(page));
      }
      await look(page, "code");
      assert.equal(study.rows("payments.csv")[0].code, await page.innerText("#code"));
      const blocks = study.rows("scores.csv").map((row) => row.block);
      assert.deepEqual(blocks, ["understanding", "understanding", "literacy", "retention", "retention"]);
      assert.equal(study.rows("ratings.csv").length, 16);
    });

    test("a failing database gives a retry, then recovery", async (t) => {
      const study = await launch(t, database, "crowd", PAIRS);
      const limit = (size) => execFileSync("prlimit", ["--pid", String(study.pid), `--fsize=${size}:`]);
      const page = await open(t, study.link);
      await press(page);
      await press(page);
      if (database === "SQLite") limit(1);
      else postgres("stop");
      await page.click("[name=choice][value='4']");
      await page.getByText("not saved yet").waitFor();
      await look(page, "retry");
      if (database === "SQLite") limit("unlimited");
      else postgres("start");
      await page.getByText("2 of 20").waitFor({ timeout: 30000 });
      assert.deepEqual(study.rows("pairs.csv").map((row) => row.outcome), ["RME"]);
      assert.match(study.log(), /the database failed/);
    });

    test("the owner's pages", async (t) => {
      const study = await launch(t, database, "crowd", [...PAIRS, ["pairs = 20", "pairs = 8"], ['title = "A study', 'title = "<i>A</i> study']]);
      for (const judge of [0, 1, 2]) {
        const page = await open(t, study.link);
        await press(page);
        await press(page);
        for (let pair = 0; pair < 8; pair++) await press(page, `[name=choice][value='${(judge + pair) % 5}']`);
      }
      const page = await open(t, `${study.url}/admin`);
      await look(page, "sign-in");
      await page.fill("[name=secret]", study.secret);
      await page.click("button");
      await page.getByText("24 judged pairs").waitFor();
      assert.match(await page.innerText("h1"), /^<i>A<\/i> study/);
      await page.getByText("Invitations (0)").click();
      await page.fill("[name=label]", "<u>them</u>");
      await page.getByText("Make a link").click();
      await page.getByText(/For <u>them<\/u>.*invite=/).waitFor();
      await page.getByText("Participants (3)").click();
      await look(page, "owner");
      page.on("dialog", (dialog) => dialog.accept());
      await page.locator("[data-erase]").first().click();
      await page.getByText("16 judged pairs").waitFor();
      await page.click("[data-status=paused]");
      await page.waitForSelector("[data-status=open]");
      assert.match(await (await fetch(study.link)).text(), /is paused/);
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export tables").click()]);
      assert.ok(readFileSync(await download.path()).includes("pairs.csv"));
      await page.click("#preview");
      await page.getByText("not recorded").waitFor();
      await page.goto(`${study.url}/api/v1/admin/studies/${study.name}/report`);
      await page.getByText("Each formula against Pe").waitFor();
    });
  });
}

test("panels get their participants back, with the right code", async (t) => {
  const panel = createServer((_, response) => response.end("back at the panel")).listen(0, "127.0.0.1");
  t.after(() => panel.close().closeAllConnections());
  await once(panel, "listening");
  const back = `http://127.0.0.1:${panel.address().port}/submissions/complete?cc=`;
  const codes = `[panel]\nkind = "prolific"\ncompleted = "DONE1"\nfailed_attention = "FAIL1"\nno_consent = "NO1"\nreturn_url = "${back}{code}"`;
  const short = [...PAIRS, ["pairs = 20", "pairs = 1"]];
  const finish = async (page) => {
    for (const button of [undefined, undefined, "[name=choice]"]) await press(page, button);
    assert.doesNotMatch(await page.content(), /DONE1|FAIL1|NO1/);
    await page.click("button.primary");
  };
  const prolific = await launch(t, "SQLite", "crowd", [...short, ["# [panel]", codes]]);
  assert.equal((await fetch(`${prolific.link}?PROLIFIC_PID={{%PROLIFIC_PID%}}`)).status, 403);
  const page = await open(t, `${prolific.link}?PROLIFIC_PID=aa11&STUDY_ID=st&SESSION_ID=s1`);
  await finish(page);
  await page.waitForURL(`${back}DONE1`);
  await page.goto(`${prolific.link}?PROLIFIC_PID=bb22&STUDY_ID=st&SESSION_ID=s2`);
  await page.click("button[value=no]");
  await page.waitForURL(`${back}NO1`);
  assert.deepEqual(prolific.rows("payments.csv").map(Object.values), [["aa11", "st", "s1", "", "completed", "DONE1"]]);

  const other = await launch(t, "SQLite", "crowd", [...short, ["# [panel]", '[panel]\nkind = "other"\nid_parameter = "workerId"']]);
  await page.goto(`${other.link}?workerId=W7`);
  await finish(page);
  const code = await page.innerText("#code");
  assert.deepEqual(other.rows("payments.csv").map((row) => [row.panel_id, row.code]), [["W7", code]]);
});
