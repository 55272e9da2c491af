import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { settle, visit } from "./support/browser.mjs";
import { BINARY, FIXTURE, makeSite } from "./support/sites.mjs";

/**
 * Starts `relbook serve`, which ends with the test.
 * @param {import("node:test").TestContext} context
 * @param {string} site
 * @returns {Promise<string>} The URL that it prints.
 */
async function serve(context, site) {
  const server = spawn(BINARY, ["serve", site, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  context.after(() => {
    server.kill();
    return exited;
  });
  for await (const line of createInterface(server.stdout)) {
    const [url] = line.match(/http:\/\/127\.0\.0\.1:\d+\S*/) ?? [];
    if (url) return url;
  }
  assert.fail("the server printed no URL");
}

test("the preview reloads in place, and shows a mistake until it is mended", { timeout: 60_000 }, async (context) => {
  const site = makeSite({}, FIXTURE);
  const file = join(site, "content/markup.md");
  const text = readFileSync(file, "utf8");
  await visit(new URL("markup.html#tabs", await serve(context, site)).href, async (page) => {
    await page.getByRole("tab", { name: "On Windows" }).click();
    await page.getByRole("tab", { name: "One" }).click();
    await page.evaluate(() => scrollTo(0, 900));

    writeFileSync(file, `${text}\nAn edit.\n`);
    await page.getByText("An edit.").waitFor();
    await page.waitForLoadState();
    await settle(page);
    assert.equal(await page.evaluate(() => scrollY), 900);
    assert.deepEqual(await page.getByRole("tab", { selected: true }).allTextContents(), ["Windows", "On Windows", "One"]);

    writeFileSync(file, `${text}\n[A mistake](nowhere)\n`);
    const line = text.split("\n").length + 1;
    await page.locator("#relbook-overlay pre", { hasText: `content/markup.md:${line}:` }).waitFor();

    writeFileSync(file, `${text}\nMended.\n`);
    await page.getByText("Mended.").waitFor();
    await page.waitForLoadState();
    await settle(page);
    assert.equal(await page.locator("#relbook-overlay").count(), 0);
  });
});
