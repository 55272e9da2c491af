// The matrix and the upgrade guide say what `relbook supports` and `relbook diff --for` say, word for word.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { goToQuery, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { assertSameSentences } from "./support/sentences.mjs";
import { BINARY, build, makeSite } from "./support/sites.mjs";
import { generateSystems } from "./support/systems.mjs";

const QUESTIONS = Number(process.env.QUESTIONS ?? 40);
/** Exit statuses. A value that no release lists has the second too. */
const [UNSUPPORTED, UNKNOWN] = [3, 4];
const kindsSeen = new Set();

/** @type {(site: string, ...args: string[]) => {status: number, stdout: string, stderr: string}} */
const ask = (site, ...args) => spawnSync(BINARY, args, { cwd: site, encoding: "utf8" });
const isRefused = ({ status, stderr }) => status === UNKNOWN && stderr.includes("no release lists");
const opening = (page) => page.locator(".relbook-answer [role=status]");

async function assertSameGuide(page, site, { from, to, system }) {
  const query = new URLSearchParams([["from", from], ["to", to], ...system]).toString();
  await goToQuery(page, query);
  const args = ["diff", from, to, ...system.flatMap((part) => ["--for", part.join("=")])];
  const printed = ask(site, ...args, "--format", "json");
  if (isRefused(printed)) return assert.match(await opening(page).textContent(), /^No release lists/, query);
  const { steps, "verdict-text": text } = JSON.parse(printed.stdout);
  const [verdict, lead] = await opening(page).locator("p").allTextContents();
  const shown = await opening(page).locator("li").evaluateAll((all) =>
    all.map(({ dataset, textContent }) => ({ kind: dataset.kind, dataset: dataset.step ?? null, text: textContent })));
  assert.deepEqual([verdict, shown], [text, steps], query);
  // Only the Markdown has the line between them, which says the most where there are no steps.
  if (steps.length < 2) assert.equal(lead, ask(site, ...args).stdout.split("\n")[2], query);
  for (const { kind } of steps) kindsSeen.add(kind);
}

async function assertSameMatrix(page, site, { to, system }) {
  const machine = system.filter(([name]) => name !== "component");
  const query = new URLSearchParams([["release", to], ...machine]).toString();
  await goToQuery(page, query);
  const printed = ask(site, "supports", "--release", to, ...machine.map((part) => part.join("=")));
  if (isRefused(printed)) return assert.match(await opening(page).textContent(), /^$|^No release lists/, query);
  const shown = await page.locator(".verdict, [data-part=releases] > span").allTextContents();
  assert.deepEqual(shown, printed.stdout.split("\n").slice(0, 2), query);
  const tone = (await page.getAttribute(".verdict", "class")).replace("verdict ", "");
  assert.equal({ "not-supported": UNSUPPORTED, "not-recorded": UNKNOWN }[tone] ?? 0, printed.status, query);
  const listed = await page.locator("[data-notice]").evaluateAll((all) => all.map(({ dataset }) => dataset.notice));
  if (printed.status !== UNSUPPORTED) assert.deepEqual(listed.sort(), (printed.stdout.match(/issue-\d+/g) ?? []).sort(), query);
}

// Set SEED to try another site, and QUESTIONS to ask more.
for (const seed of process.env.SEED ? process.env.SEED.split(",").map(Number) : [20260101, 4711, 987654321]) {
  test(`the browser answers as the commands do on the site from seed ${seed}`, async () => {
    const { files, question } = generateSystems(seed);
    const site = makeSite(files);
    const [url, questions] = [await host(build(site)), Array.from({ length: QUESTIONS }, question)];
    await visit(url, async (page) => {
      for (const one of questions) await assertSameGuide(page, site, one);
      let sentences = 0;
      for (const { from, to } of questions.slice(0, QUESTIONS / 4)) {
        await goToQuery(page, `from=${from}&to=${to}`);
        sentences += await assertSameSentences(page, site, from, to);
      }
      assert.ok(sentences > QUESTIONS, `${sentences} sentences`);
      await page.goto(`${url}matrix.html`);
      for (const one of questions.filter(({ system }) => system[0][0] === "gpu")) await assertSameMatrix(page, site, one);
    });
  });
}

test("those questions met every kind of step", { skip: Boolean(process.env.SEED) }, () => {
  const kinds = ["breaking", "breaking-not-checked", "change", "component", "move", "needs", "none-listed", "not-checked", "other-release", "replace"];
  assert.deepEqual([...kindsSeen].sort(), kinds);
});
