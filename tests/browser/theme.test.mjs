import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, audit, settle, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { FIXTURE, build, makeSite } from "./support/sites.mjs";

const site = await host(build(makeSite({}, FIXTURE)));
const markup = `${site}markup.html`;

/** @param {import("playwright-core").Page} page */
const chosenTabs = (page) => page.getByRole("tab", { selected: true }).allTextContents();

test("an ordinary page loads under 100 kB of CSS and JavaScript", () => visit(markup, async (page) => {
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name, decodedBodySize }) => [name, decodedBodySize]));
  const bytes = files.filter(([name]) => /\.(css|js)$/.test(name)).reduce((sum, [, size]) => sum + size, 0);
  assert.ok(bytes > 0 && bytes < 100_000, `${bytes} bytes`);
  assert.deepEqual(files.filter(([name]) => /search|listbox|highlight|answers|matrix|compare|_data/.test(name)), []);
}));

test("every kind of markup is accessible and fits a phone", () => visit(markup, audit));

test("a page has its metadata and its links", () => visit(markup, async (page) => {
  const canonical = "https://example.org/rocm/markup.html";
  for (const [selector, name, value] of [
    ["link[rel=canonical]", "href", canonical],
    ["meta[property='og:url']", "content", canonical],
    ["meta[property='og:title']", "content", "Markup"],
    ["meta[name=description]", "content", "A site for the browser tests."],
    ["link[rel=alternate]", "href", "feed.xml"],
    [".relbook-edit", "href", "https://example.org/edit/content/markup.md"],
    ["#code .heading-link", "href", "#code"],
  ]) assert.equal(await page.getAttribute(selector, name), value);
  assert.equal(await page.locator("article").count(), 1);
  await page.keyboard.press("Tab");
  assert.equal(await page.textContent(":focus"), "Skip to content");
  await page.click("[rel=next]");
  await page.click("[rel=prev]");
  await page.waitForURL(markup);
}));

test("the chosen colours apply before the page is drawn", () => visit(markup, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.click("#relbook-scheme");
  await page.addInitScript(() => new MutationObserver(() => {
    if (document.body) window.firstScheme ??= document.documentElement.dataset.scheme;
  }).observe(document, { childList: true, subtree: true }));
  await page.reload();
  assert.equal(await page.evaluate(() => window.firstScheme), "dark");
  assert.notEqual(await background(), light);
  await page.click("#relbook-scheme");
  assert.equal(await background(), light);
}));

test("tabs are synced, work by keyboard and are remembered", () => visit(markup, async (page) => {
  assert.deepEqual(await chosenTabs(page), ["Linux", "On Linux", "Two"]);
  await page.getByRole("tab", { name: "On Linux" }).press("ArrowRight");
  assert.equal(await page.textContent(":focus"), "On Windows");
  assert.ok(await page.getByText("First on Windows.").isVisible());
  assert.ok(await page.getByText("First on Linux.").isHidden());
  await page.getByRole("tab", { name: "Two" }).press("Home");
  await page.reload();
  assert.deepEqual(await chosenTabs(page), ["Windows", "On Windows", "One"]);
  const other = await page.context().newPage();
  await other.goto(markup);
  assert.deepEqual(await chosenTabs(other), ["Windows", "On Windows", "Two"]);
}));

test("an anchor inside a hidden tab and a closed dropdown is revealed", () => visit(`${markup}#deep-inside`, async (page) => {
  const hidden = page.getByText("Hidden twice.");
  assert.ok(await hidden.isVisible());
  assert.ok((await hidden.boundingBox()).y < 300);
  await page.getByRole("tab", { name: "One" }).click();
  await page.reload();
  assert.ok(await hidden.isHidden(), "a reload keeps the tab that was chosen since");
  await page.getByText("the hidden heading").click();
  assert.ok(await hidden.isVisible());
}));

test("a link to a tab's name opens that tab", () => visit(`${markup}#last-tab`, async (page) => {
  assert.equal((await chosenTabs(page)).at(-1), "Three");
}));

test("copying leaves out line numbers, prompts and output", () => visit(markup, async (page) => {
  const copied = [];
  for (const button of await page.locator(".relbook-copy").all()) {
    await button.click();
    await button.and(page.getByLabel("Copied")).waitFor();
    copied.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  assert.match(copied[0], /^def count.*\n {4}return .*"none"$/);
  assert.equal(copied[1], "relbook build");
}, { permissions: ["clipboard-read", "clipboard-write"] }));

test("the contents list and the tables' headers follow the scroll", () => visit(`${markup}#long-table`, async (page) => {
  await page.evaluate(() => scrollBy(0, 500));
  await settle(page);
  assert.equal(await page.textContent("#relbook-toc [aria-current]"), "Long table");
  const header = await page.locator(".relbook-header").boundingBox();
  assert.equal((await page.locator(".fits thead").boundingBox()).y, header.height);
  const wide = page.locator(".table-wrap.wide");
  await wide.evaluate((box) => box.scrollTo(300, 300));
  assert.deepEqual(await wide.evaluate((box) => [box.scrollLeft, box.scrollTop]), [300, 300]);
  assert.ok(Math.abs((await wide.locator("thead").boundingBox()).y - (await wide.boundingBox()).y) < 2);
}));

test("paper has every tab, and none of the frame", () => visit(markup, async (page) => {
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  for (const text of ["First on Linux.", "First on Windows.", "Hidden twice."]) assert.ok(await page.getByText(text).isVisible(), text);
  for (const part of [".relbook-header", "#relbook-nav", "#relbook-toc"]) assert.ok(await page.isHidden(part), part);
}));

test("without JavaScript, a phone reaches every tab, the menu and the history pages", () => visit(markup, async (page) => {
  for (const text of ["First on Linux.", "First on Windows.", "Alone one."]) assert.ok(await page.getByText(text).isVisible(), text);
  assert.ok(await page.isHidden("#relbook-open-search"));
  await page.getByRole("button", { name: "Menu" }).click();
  await page.locator("#relbook-nav").getByText("Fixture").click();
  await page.locator(".matrix").getByText("Plain").click();
  assert.equal(await page.textContent("h1"), "Plain");
}, { javaScriptEnabled: false, viewport: PHONE }));

test("a site can replace one block of the layout", async () => {
  const layout = '{% extends "built-in/page.html" %}{% block footer %}<p id="own">Ours</p>{% endblock %}';
  const files = { "book.toml": '[book]\ntitle = "Small"', "content/index.md": "# Small", "templates/page.html": layout };
  await visit(await host(build(makeSite(files))), async (page) => assert.equal(await page.textContent("footer #own"), "Ours"));
});
