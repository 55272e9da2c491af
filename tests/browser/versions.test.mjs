import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { build, makeSite, run } from "./support/sites.mjs";

/** Each is a minimum before, and the one after. */
const MINIMUMS = [
  ["R95+", "R580+"], ["13.x+", "13.2+"], ["5 or above", "4 and up"], ["6.1+", "6.1-rc2+"], ["6.1.M2+", "6.1-ea+"], ["2.4-p10+", "2.4-p9+"],
  ["15 SP4+", "15 SP5+"], ["1:2+", "9+"], ["1.1.1k+", "1.1.1+"], ["5.15+", "5.15-91+"], ["A2+", "B1+"], ["14.0.Final+", ">= 14"],
];
/** @param {number} side */
const needs = (side) => MINIMUMS.map((pair, at) => `- {name: Part${at}, version: "${pair[side]}"}\n`).join("");

const source = makeSite({
  "book.toml": '[book]\ntitle = "Acme"\n[dataset.needs]\ncolumns = { name = "Name", version = "Version" }\nkey = ["name", "version"]\n',
  "content/index.md": "# Acme\n\n```{compare}\n```\n",
  "data/releases/2.0.1+acme9/release.yaml": "date: 2026-01-05\n",
  "data/releases/2.0.1+acme9/needs.yaml": needs(0),
  "data/releases/2.0.1+acme10/release.yaml": "date: 2026-02-05\nprevious: 2.0.1+acme9\n",
  "data/releases/2.0.1+acme10/needs.yaml": needs(1),
});
const site = await host(build(source));

test("an address names a release with its build, without it, or by its line", () => visit(site, async (page) => {
  for (const to of ["2.0.1+acme10", "2.0.1%2Bacme10", "2.0.1", "2.0"]) {
    await page.goto(`${site}?from=2.0.1+acme9&to=${to}`);
    await page.getByText("From Acme 2.0.1+acme9 to 2.0.1+acme10.").waitFor();
  }
  await page.getByRole("button", { name: "Swap" }).click();
  assert.equal(new URL(page.url()).search, "?from=2.0.1+acme10&to=2.0.1+acme9");
}));

test("the browser orders minimums as the command does", () => visit(site, async (page) => {
  /** @param {string} text */
  const moves = (text) => [...text.matchAll(/The minimum version of (Part\d+) is (\w+)/g)].map(([words]) => words).sort();
  await page.getByText("The minimum version").first().waitFor({ state: "attached" });
  const expected = moves(run(source, "diff", "2.0.1+acme9", "2.0.1"));
  assert.equal(expected.length, MINIMUMS.length - 2);
  assert.deepEqual(moves(await page.textContent(".relbook-answer") ?? ""), expected);
}));
