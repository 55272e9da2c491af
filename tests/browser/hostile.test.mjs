// A data value is text wherever it is shown. Were this name read as HTML, its image would fail to
// load and open a dialog, and either fails the visit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import FeedParser from "rss-parser";
import { search, verdict, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { FIXTURE, build, makeSite } from "./support/sites.mjs";

const NAME = '<img src=x onerror=alert(1)> | "A" & =1+1 {{ x }}';
const output = build(makeSite({}, FIXTURE));
const site = await host(output);

/** @type {(page: import("playwright-core").Page, selector: string) => Promise<void>} */
async function assertShown(page, selector) {
  await page.locator(selector, { hasText: NAME }).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
}

test("in tables and sentences", () => visit(`${site}releases/1.1.1.html`, async (page) => {
  await assertShown(page, "td");
  await page.goto(`${site}compare.html?from=1.0.0&to=1.1.1`);
  await assertShown(page, ".sentences li");
}));

test("in the matrix and on its history page", () => visit(site, async (page) => {
  await assertShown(page, "[role=option]");
  await page.getByRole("option", { name: NAME }).click();
  await verdict(page, `${NAME} is in preview`);
  await page.reload();
  await assertShown(page, "dd");
  assert.equal(await page.getByLabel("Device").inputValue(), NAME);
  assert.equal(await page.textContent("td"), "<i>Linux</i>");
  assert.equal(await page.getAttribute(".table-note a", "href"), `${site}words.html`);
  await page.getByText(/^History of /).click();
  await assertShown(page, "h1");
  await assertShown(page, ".key-facts");
}));

test("in search results", () => visit(site, async (page) => {
  await search(page, "onerror");
  await assertShown(page, "#relbook-results b");
  await search(page, NAME);
  await assertShown(page, "#relbook-results .excerpt");
}));

test("in the feed", async () => {
  const files = { "data/releases/1.1.0/gpus.yaml": "- {gpu: Plain, target: p1}\n" };
  const compared = build(makeSite(files, FIXTURE));
  const { items } = await new FeedParser().parseString(readFileSync(join(compared, "feed.xml"), "utf8"));
  await visit(`${await host(compared)}releases/1.1.1.html`, async (page) => {
    await assertShown(page, ".sentences li");
    await page.setContent(items.find(({ title }) => title.includes("1.1.1")).content);
    await assertShown(page, "li");
  });
});

test("in JSON and CSV", () => {
  const read = (path) => readFileSync(join(output, "api/releases", path), "utf8");
  assert.equal(JSON.parse(read("1.1.1.json")).datasets.gpus[1].gpu, NAME);
  assert.ok(read("1.1.1/gpus.csv").includes(`"${NAME.replaceAll('"', '""')}"`));
});
