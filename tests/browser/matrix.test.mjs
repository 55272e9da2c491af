import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit, verdict, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { EXAMPLE, FIXTURE, build, makeSite } from "./support/sites.mjs";

const output = build(EXAMPLE);
const matrix = `${await host(output)}compatibility.html`;
const published = JSON.parse(readFileSync(join(output, "api/releases/10.1.0.json"), "utf8"));
const GPU = "AMD Instinct MI350X";

test("the MI350X in 10.1.0 has exactly the published facts", () => visit(`${matrix}?gpu=${GPU}&release=10.1.0`, async (page) => {
  await verdict(page, `${GPU} is supported in ROCm 10.1.0`);
  const shown = await page.locator("section[data-dataset]").evaluateAll((sections) => sections.map((section) => [
    section.dataset.dataset,
    [...section.querySelectorAll("tbody tr")].map((row) => [...row.cells].map((cell) => cell.textContent).filter(Boolean)),
  ]));
  const cells = (fact) => Object.entries(fact)
    .filter(([column, value]) => value && !["gpu", "status", "note", "links"].includes(column))
    .map(([, value]) => [value].flat().join(", "));
  const expected = Object.entries(published.datasets)
    .filter(([name, facts]) => name !== "gpus" && facts.some((fact) => "gpu" in fact))
    .map(([name, facts]) => [name, facts.filter(({ gpu }) => gpu === GPU).map((fact) => [...cells(fact), fact.status ?? "supported"])]);
  assert.equal(expected.length, 5);
  assert.deepEqual(shown, expected);
  const issues = await page.locator("section > [data-notice]").evaluateAll((all) => all.map(({ dataset }) => dataset.notice));
  assert.deepEqual(issues, published["known-issues"].filter(({ affects }) => affects.gpus?.includes(GPU)).map(({ id }) => id));
  await audit(page);
}));

test("a GPU is chosen by its target, and the choice is in the URL", () => visit(matrix, async (page) => {
  const options = page.locator(".relbook-options b");
  await options.first().waitFor();
  await page.getByLabel("Device").fill("gfx942");
  const expected = published.datasets.gpus.filter(({ target }) => target === "gfx942").map(({ gpu }) => gpu);
  assert.deepEqual(await options.allTextContents(), expected);
  await audit(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await verdict(page, `${expected[1]} is supported in ROCm 10.1.0`);
  await page.getByLabel("Release", { exact: true }).selectOption("7.2.0");
  await verdict(page, "is not recorded in ROCm 7.2.0");
  assert.deepEqual([...new URL(page.url()).searchParams], [["gpu", expected[1]], ["release", "7.2.0"]]);
  await page.goBack();
  await verdict(page, "is supported in ROCm 10.1.0");
}));

test("each state is told in words", async () => {
  const site = await host(build(makeSite({}, FIXTURE)));
  await visit(site, async (page) => {
    for (const [query, words, systems] of [
      ["gpu=Old&release=1.1.1", "Old is not supported"],
      ["gpu=Old&release=9.9", "There is no release 9.9"],
      ["gpu=Plain&release=2.0.0", "Plain is supported", /Systems: not recorded for Fixture 2\.0\.0\./],
      ["gpu=Plain&release=1.1.1", "Plain is deprecated", /Not listed/],
    ]) {
      await page.goto(`${site}?${query}`);
      await verdict(page, words);
      if (systems) assert.match(await page.textContent(".relbook-answer"), systems);
    }
    assert.equal(await page.getAttribute("[data-notice=hang] a", "href"), `${site}markup.html#tabs`);
  });
});
