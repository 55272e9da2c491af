// Holds the upgrade guide's sentences to those of `relbook diff`.

import assert from "node:assert/strict";
import { run } from "./sites.mjs";

/**
 * The sentences that `relbook diff` prints under each heading, each followed by its names.
 * @param {string} markdown
 * @returns {Map<string, string[]>}
 */
export function printed(markdown) {
  return new Map(markdown.split(/^## /m).slice(1).map((section) => [
    section.split("\n")[0],
    [...section.matchAll(/^- (.*)(?:\n {2}<details><summary>(.*)<\/summary>(.*)<\/details>)?/gm)]
      .map(([, text, count = "", names = ""]) => text.replace(/\\(.)/g, "$1") + count + names.replace(/<[^>]*>/g, "")),
  ]));
}

/**
 * @param {import("playwright-core").Page} page It shows the guide between the two releases, for no system.
 * @param {string} site
 * @param {string} from
 * @param {string} to
 * @param {Map<string, string[]>} expected
 * @returns {Promise<number>} How many sentences were compared.
 */
export async function assertSameSentences(page, site, from, to, expected = printed(run(site, "diff", from, to))) {
  // The page puts drops first, and the command last.
  const datasets = await page.locator("[data-part=support] > div").evaluateAll((parts) => parts.map((part) => [
    part.firstChild.textContent,
    [...part.querySelectorAll("li:not(.dropped)"), ...part.querySelectorAll("li.dropped")].map((item) => item.textContent),
  ]));
  for (const [title, sentences] of datasets) assert.deepEqual(sentences, expected.get(title), `${title}, ${from} to ${to}`);
  return datasets.flatMap(([, sentences]) => sentences).length;
}
