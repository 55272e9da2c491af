import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { audit, search, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { EXAMPLE, FIXTURE, build, makeSite } from "./support/sites.mjs";

const output = build(EXAMPLE);
const site = await host(output);

test("versions, targets, flags, identifiers and their parts are found", () => visit(site, async (page) => {
  for (const [query, first, mark] of [
    ["7.1.1", "releases/7.1.1.html", "7.1.1"],
    ["gfx942", "releases/10.1.0.html#", "gfx942"],
    ["MI300X", "gpus/amd-instinct-mi300x.html", "MI300X"],
    ["--replay-mode", "releases/10.1.0.html#", "replay-mode"],
    ["hipMemcpyAsync", "releases/10.1.0.html#", "hipMemcpyAsync"],
    ["memcpy", "releases/10.1.0.html#", "Memcpy"],
    ["kernel replay beta", "releases/10.1.0.html#kernel-replay-beta", "replay"],
  ]) {
    const [hit] = await search(page, query);
    assert.ok(hit?.url.startsWith(site + first), `${query} found ${hit?.url}`);
    assert.ok(hit.marks.includes(mark), `${query} marked ${hit.marks}`);
  }
  assert.deepEqual(await search(page, "gfx942 zzzz"), []);
}));

test("the latest release ranks above older ones", () => visit(site, async (page) => {
  const releases = (await search(page, "known issues")).flatMap(({ url }) => url.match(/releases\/([\d.]+)\.html/)?.[1] ?? []);
  assert.deepEqual([...new Set(releases)].slice(0, 2), ["10.1.0", "10.0.0"]);
}));

test("accented, CJK and exact matches", async () => {
  await visit(await host(build(makeSite({}, FIXTURE))), async (page) => {
    for (const [query, anchors, marks] of [
      ["ubertrage", ["accents"], ["Überträge"]],
      ["RÉGLÉS cafe", ["accents"], ["café", "réglés"]],
      ["内存泄漏", ["ideographs"], ["内存泄漏"]],
      ["漏", ["ideographs"], ["漏"]],
      ["c++", ["exact-version"], ["C++"]],
      ["7.1.1", ["exact-version", "longer-version"], ["7.1.1"]],
    ]) {
      const hits = await search(page, query);
      assert.deepEqual(hits.map(({ url }) => url.split("#")[1]), anchors, query);
      assert.deepEqual(hits[0].marks, marks, query);
    }
  });
});

test("every matching section of a page is listed", async () => {
  const sections = Array.from({ length: 7 }, (_, at) => `## Part ${at}\n\nA needle.\n`).join("\n");
  const small = makeSite({ "book.toml": '[book]\ntitle = "Small"', "content/index.md": `# Small\n\n${sections}` });
  await visit(await host(build(small)), async (page) => assert.equal((await search(page, "needle")).length, 7));
});

test("search loads on demand and works by keyboard", () => visit(site, async (page) => {
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual((await fetched()).filter((url) => /search|_data|matrix|compare/.test(url)), []);
  await page.keyboard.press("Control+k");
  const hits = await search(page, "ubuntu");
  assert.equal((await fetched()).filter((url) => url.includes("_search/t/")).length, 6);
  await audit(page);
  await page.getByRole("option", { name: "Show more" }).click();
  await page.locator("#relbook-results a").nth(hits.length).waitFor();
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#relbook-search"));
  const [, second] = await search(page, "gfx942");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(second.url);
}));

test("search works from disk, and takes what is typed before it has loaded", () => {
  const root = `${pathToFileURL(output)}/`;
  return visit(`${root}releases/7.2.0.html`, async (page) => {
    await page.keyboard.type("/7.1.1");
    await page.locator("#relbook-results").waitFor({ state: "attached" });
    await page.keyboard.press("Enter");
    await page.waitForURL(`${root}releases/7.1.1.html`);
  });
});
