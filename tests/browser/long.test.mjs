// A history of 200 releases: each answer loads and builds little of it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { isInSight, print, settle, verdict, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { build, makeSite } from "./support/sites.mjs";

const RELEASES = 200;
const COMPONENTS = ["Core", "Extra", "Tools"];
const range = (length) => Array.from({ length }, (_, at) => at);
/** Words that hardly compress. */
const noise = (seed, words) => range(words).map((at) => createHash("md5").update(`${seed} ${at}`).digest("hex").slice(0, 10)).join(" ");

const files = {
  "book.toml": `[book]\ntitle = "Long"\n[dataset.gpus]\ncolumns = { gpu = "Device" }\nkey = ["gpu"]
[dataset.systems]\ncolumns = { gpu = "Device", os = "System", version = "Version" }\nkey = ["gpu", "os", "version"]\nreferences = { gpu = "gpus" }`,
  "content/index.md": "# Guide\n\n:::{compare}\n:::",
  "content/matrix.md": "# Matrix\n\n:::{compatibility-matrix} gpus\n:::",
  "content/changelog.md": "# Changelog\n\n:::{changelog}\n:::",
  "data/known-issues.yaml": JSON.stringify(range(RELEASES * 3).map((at) => {
    const found = Math.floor(at / 3);
    return { id: `issue-${at}`, title: noise(at, 4), text: noise(-at, 80), found: `1.${found}`, ...(found + 4 < RELEASES && { fixed: `1.${found + 4}` }) };
  })),
  "data/breaking-changes.yaml": JSON.stringify(range(RELEASES - 1).map((at) => ({ id: `change-${at}`, title: `Change ${at}`, text: `Text ${at}.`, effective: `1.${at + 1}` }))),
};
for (const at of range(RELEASES)) {
  const gpu = range(20).map((number) => `Card ${number}`);
  const data = {
    release: { date: "2026-01-01", ...(at && { previous: `1.${at - 1}` }) },
    gpus: gpu.map((name) => ({ gpu: name })),
    systems: [{ gpu, os: "Moss", version: range(3).map((step) => String(Math.floor(at / 10) + step)) }],
    "changes/all": COMPONENTS.map((component) => ({ component, added: [`${component} entry ${at}.`], ...(at === 7 && { breaking: ["An old break."] }) })),
  };
  for (const [name, rows] of Object.entries(data)) files[`data/releases/1.${at}/${name}.yaml`] = JSON.stringify(rows);
}
const site = await host(build(makeSite(files)));

/** All that the page has fetched, itself included. */
const fetched = (page) => page.evaluate(() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .map(({ name, decodedBodySize }) => ({ name, bytes: decodedBodySize })));

test("the matrix's first answer needs under 200 kB", () => visit(`${site}matrix.html?gpu=Card+9&os=Moss+5`, async (page) => {
  await verdict(page, "Card 9 with Moss 5 is not listed in Long 1.199");
  assert.match(await page.textContent("[data-part=releases]"), /is Long 1\.59\. First listed in 1\.30, and last in 1\.59\.$/);
  assert.equal(await page.locator("[data-notice]").count(), 12);
  const bytes = (await fetched(page)).reduce((sum, file) => sum + file.bytes, 0);
  assert.ok(bytes < 200_000, `${bytes} bytes`);
}));

test("the guide from the oldest release to the newest loads entries and texts as they are opened", () => visit(`${site}?from=1.0&to=1.199`, async (page) => {
  await verdict(page, "spans 199 releases");
  const data = async () => (await fetched(page)).filter(({ name }) => name.includes("_data/")).length;
  assert.equal(await data(), 6);
  assert.ok(await page.locator("*").count() < 3000);
  assert.ok(await page.getByText("An old break.").first().isVisible());

  await page.getByText("Change 150", { exact: true }).click();
  await page.getByText("Text 150.").waitFor();
  const core = page.locator("[data-part=entries] > details", { hasText: "Core" });
  await core.locator("summary").click();
  await core.getByRole("button", { name: "189 releases left" }).click();
  await core.getByRole("button", { name: "179 releases left" }).waitFor();
  assert.deepEqual(await core.locator("li").allTextContents(), range(20).map((at) => `Core entry ${199 - at}.`));
  assert.equal(await data(), 27);

  await page.getByRole("button", { name: "Unfold everything" }).click();
  await verdict(page, "spans 199 releases");
  assert.equal(await page.locator("[data-part=entries] li:visible").count(), 200 * COMPONENTS.length);
  assert.equal(await page.locator(".relbook-stand-in").count(), 0);
}));

test("paper has all of a short guide, and says what a long one has not loaded", () => visit(`${site}?from=1.197&to=1.199`, async (page) => {
  await verdict(page, "spans 2 releases");
  await print(page);
  for (const text of ["Tools entry 198.", noise(-599, 80)]) assert.ok(await page.getByText(text).isVisible(), text);
  await page.emulateMedia({ media: "screen" });
  await page.goto(`${site}?from=1.0&to=1.199`);
  await verdict(page, "spans 199 releases");
  await page.route("**/_data/**", () => {});
  await print(page);
  assert.ok(await page.locator("[data-part=entries]").getByText("More is not loaded").first().isVisible());
}));

test("the changelog lays out only what is in view, and every anchor leads to its place", () => visit(`${site}changelog.html#long-1-40-extra-added`, async (page) => {
  const laidOut = () => page.locator("article h2").evaluateAll((all) => all.filter((one) => one.checkVisibility({ contentVisibilityAuto: true })).length);
  await settle(page);
  assert.equal(await page.locator("article h2").count(), RELEASES);
  assert.ok(await isInSight(page.getByText("Extra entry 40.")));
  assert.equal(await page.textContent("#relbook-toc [aria-current]"), "Long 1.40");
  await page.locator("#relbook-toc").getByText("Long 1.120", { exact: true }).click();
  await settle(page);
  assert.ok(await isInSight(page.getByText("Core entry 120.")));
  assert.ok(await laidOut() < 20, `${await laidOut()} releases`);
}));
