// The upgrade guide and the matrix for the reader's own system.

import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, goToQuery, verdict, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { EXAMPLE, build, makeSite } from "./support/sites.mjs";

const example = await host(build(EXAMPLE));

const BOOK = `
[book]
title = "Kit"
[dataset.boards]
title = "Boards"
columns = { board = "Board" }
key = ["board"]
pages = true
[dataset.loaders]
title = "Loaders"
columns = { board = "Board", kernel = "Kernel", loader = "Loader" }
key = ["board", "kernel", "loader"]
references = { board = "boards" }
phrase = "loader {{ loader }}"
[dataset.kernels]
title = "Kernels"
columns = { board = "Board", kernel = "Kernel", version = "Version" }
key = ["board", "kernel", "version"]
references = { board = "boards" }
complete = ["board"]
[dataset.cables]
title = "Cables"
columns = { board = "Board", cable = "Cable" }
key = ["board", "cable"]
references = { board = "boards" }
[dataset.tools]
title = "Tools"
columns = { tool = "Tool" }
key = ["tool"]
[dataset.components]
columns = { name = "Component", version = "Version" }
key = ["name"]
pages = true
`;

/** A product that has nothing to do with GPUs. Birch leaves after 2.0, and Alder is renamed in 3.0. */
function kit(version, previous, boards, moss, loader) {
  const names = boards.map(({ board }) => board);
  const data = {
    release: { date: "2026-01-01", ...(previous && { previous }) },
    boards,
    kernels: [{ board: names, kernel: "Moss", version: moss }, { board: names, kernel: "Fern", version: version === "1.0" ? "8" : "7+" }],
    loaders: [{ board: names, kernel: "Moss", loader }, { board: names, kernel: "Fern", loader: "F1" }],
    components: ["Core", "Extra"].map((name) => ({ name, version })),
    "changes/all": [{ added: [`Of all in ${version}.`] }, ...["Core", "Extra"].map((component) => ({ component, added: [`Of ${component}.${version}`] }))],
  };
  return {
    ...Object.fromEntries(Object.entries(data).map(([name, rows]) => [`data/releases/${version}/${name}.yaml`, JSON.stringify(rows)])),
    [`content/releases/${version}.md`]: `# Kit ${version}\n\n:::{support-table} kernels\n:::\n\n:::{component-table}\n:::\n\n:::{component-changelog}\n:::`,
  };
}

const [alder, birch, elder] = [{ board: "Alder" }, { board: "Birch" }, { board: "Elder" }];
const site = await host(build(makeSite({
  "book.toml": BOOK,
  "content/index.md": "# Guide\n\n:::{compare}\n:::",
  "content/matrix.md": "# Matrix\n\n:::{compatibility-matrix} boards\n:::",
  "content/by-loader.md": "# By loader\n\n:::{compare} boards\n:with: loaders\n:::",
  ...kit("1.0", null, [alder, birch], ["1", "2"], "M1"),
  ...kit("2.0", "1.0", [alder, birch], ["2", "3"], "M2"),
  ...kit("3.0", "2.0", [{ ...elder, "renamed-from": "Alder" }], ["3"], "M2"),
  ...kit("4.0rc1", "3.0", [elder], ["3", "4"], "M2"),
  "data/known-issues.yaml": JSON.stringify(Object.entries({
    all: {}, alder: { boards: ["Alder"] }, birch: { boards: ["Birch"] }, extra: { components: ["Extra"] }, both: { boards: ["Alder"], components: ["Core"] },
  }).map(([id, affects]) => ({ id, title: id, found: "2.0", affects }))),
})));

const LOADER = "Loaders: 2.0 drops loader M1. Change first: it lists loader M2.";
const CABLES = "Not compared, since at least one of the two releases has no record: Cables.";
const ids = (page, selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.notice));

test("a reader chooses a GPU, its OS and components, and the matrix remembers them", () => visit(`${example}compare.html`, async (page) => {
  await verdict(page, "From ROCm 10.0.0 to 10.1.0.");
  await page.getByLabel("Device").fill("9070XT");
  await page.keyboard.press("Enter");
  await verdict(page, "AMD Radeon RX 9070 XT is still supported in ROCm 10.1.0.");
  await page.getByLabel("Operating system").selectOption("Ubuntu 24.04.4");
  await verdict(page, "AMD Radeon RX 9070 XT with Ubuntu 24.04.4 is no longer supported");
  assert.match(await page.textContent("[data-step=os-support]"), /Move from Ubuntu 24\.04\.4 first\. 10\.1\.0 lists .*24\.04\.5/);
  assert.match(await page.textContent("[data-step=drivers]"), /drops amdgpu 31\.40\.1.*it lists amdgpu 31\.60\.0 and 31\.50\.0\.$/);
  await page.getByText("Components that you use").click();
  await page.getByLabel("HIP", { exact: true }).check();
  await page.locator("[data-part=entries] > .others").waitFor();
  assert.deepEqual([...new URL(page.url()).searchParams],
    [["from", "10.0.0"], ["to", "10.1.0"], ["gpu", "AMD Radeon RX 9070 XT"], ["os", "Ubuntu 24.04.4"], ["component", "HIP"]]);
  await audit(page);

  await page.goto(`${example}compatibility.html`);
  await verdict(page, "AMD Radeon RX 9070 XT with Ubuntu 24.04.4 is not supported in ROCm 10.1.0. AMD Radeon RX 9070 XT itself is supported.");
  await page.goto(`${example}compare.html`);
  await verdict(page, "AMD Radeon RX 9070 XT with Ubuntu 24.04.4 is no longer supported");
  assert.deepEqual(new URL(page.url()).searchParams.getAll("component"), ["HIP"]);
  await page.getByLabel("Device").click();
  await page.locator(".relbook-options").getByRole("option", { name: "Any" }).click();
  await page.locator(".relbook-answer:not([aria-busy]) [role=status]", { hasText: /^HIP is supported in ROCm 10\.1\.0\./ }).waitFor();
  assert.equal(new URL(page.url()).search, "?component=HIP&from=10.0.0&to=10.1.0");
}));

test("the verdict says whether the system is still supported, and what must change first", () => visit(site, async (page) => {
  for (const [query, expected] of [
    ["from=1.0&to=2.0&board=Alder&kernel=Moss 1", [
      "Alder with Moss 1 is no longer supported in Kit 2.0. Alder itself is supported.", "Before you upgrade:",
      "Kernels: Move from Moss 1 first. 2.0 lists Moss 2 and 3.", LOADER.replace("M2", "M2 (for Moss)"), CABLES,
    ]],
    ["from=1.0&to=2.0&board=Alder&kernel=Moss 2", ["Alder with Moss 2 is still supported in Kit 2.0.", "Before you upgrade:", LOADER, CABLES]],
    ["from=1.0&to=2.0&board=Alder&kernel=Fern 8", ["Alder with Fern 8 is still supported in Kit 2.0.", "Before you upgrade:", CABLES]],
    ["from=1.0&to=2.0&board=Alder", [
      "Alder is still supported in Kit 2.0.", "Before you upgrade:",
      "Kernels: 2.0 drops Moss 1. If you use that, change first: it lists Moss 2 and 3.",
      "Loaders: 2.0 drops loader M1 (for Moss). If you use that, change first: it lists loader M2 (for Moss).", CABLES,
    ]],
    ["from=2.0&to=3.0&board=Birch", ["Birch is no longer supported in Kit 3.0.", "Before you upgrade:", "The newest release that supports Birch is Kit 2.0."]],
    ["from=2.0&to=3.0&board=Alder&kernel=Moss 3", ["Alder with Moss 3 is still supported in Kit 3.0. Kit 3.0 calls it Elder.", "Before you upgrade:", CABLES]],
    ["from=2.0&to=3.0&component=core", ["Core is supported in Kit 3.0.", "Nothing has to change first. Checked: Components."]],
    ["from=2.0&to=3.0&board=Oak", ["No release lists “Oak”. The answer is not narrowed to it."]],
    ["from=9&to=3.0", ["There is no release 9. Choose two different releases."]],
  ]) {
    await goToQuery(page, query);
    assert.deepEqual(await page.locator(".relbook-answer [role=status] :is(p, li)").allTextContents(), expected);
  }
}));

test("what does not concern the reader is counted and folded, and what is not recorded takes one line", () => visit(site, async (page) => {
  await goToQuery(page, "from=1.0&to=2.0&board=Alder&kernel=Fern&component=Core");
  assert.deepEqual(await ids(page, "[data-part=open] > [data-notice]"), ["all", "alder", "both"]);
  assert.deepEqual(await ids(page, "[data-part=open] > .others > [data-notice]"), ["birch", "extra"]);
  assert.deepEqual(await page.locator(".others:not([open]) > summary").allTextContents(), [
    "2 changes that do not concern your system", "3 changes that do not concern your system", "1 version change that does not concern your system",
    "1 component that does not concern your system", "2 issues that do not concern your system",
  ]);
  assert.deepEqual(await page.locator("[data-dataset] > .sentences > li").allTextContents(), ["Kit 2.0 adds support for Fern 7+ on Alder."]);
  assert.deepEqual(await page.locator("[data-part=entries] > :not(.others) > summary").allTextContents(), ["Kit", "Core"]);
  assert.match(await page.textContent("[data-part=entries] > .others"), /Of Extra/);
  assert.equal(await page.textContent("[data-part=support] > p"), "Cables and Tools: not recorded for 1.0 or 2.0.");
  assert.deepEqual(await page.locator("[data-part=support] h3").allTextContents(), ["Boards", "Loaders", "Kernels"]);
}));

test("`:with:` names the dataset that the reader chooses from", () => visit(`${site}by-loader.html`, async (page) => {
  await goToQuery(page, "from=1.0&to=2.0&board=Alder");
  assert.deepEqual(await page.getByLabel("Kernel").locator("option").allTextContents(), ["Any", "Moss (any)", "Moss M2", "Moss M1", "Fern (any)", "Fern F1"]);
}));

test("the matrix gives the newest release that supports a system, and the first and the last", () => visit(`${site}matrix.html`, async (page) => {
  for (const [query, expected] of [
    ["board=Birch", "The newest release that supports Birch is Kit 2.0. First listed in 1.0, and last in 2.0."],
    ["board=Elder", "The newest release that supports Elder is Kit 3.0. First listed in 1.0, and still listed in 4.0rc1."],
    ["board=Elder&kernel=Moss 2", "The newest release that supports Elder with Moss 2 is Kit 2.0. First listed in 1.0, and last in 2.0."],
    ["board=Birch&kernel=Fern 9", "The newest release that supports Birch with Fern 9 is Kit 2.0. Listed only in 2.0."],
    ["board=Elder&kernel=Moss 4", "No regular release supports Elder with Moss 4. Listed only in 4.0rc1."],
    ["board=Birch&kernel=Moss 4", "No regular release supports Birch with Moss 4."],
  ]) {
    await goToQuery(page, query);
    assert.equal(await page.textContent("[data-part=releases]"), `${expected} History of ${new URLSearchParams(query).get("board")}`);
  }
  await goToQuery(page, "board=Birch");
  await page.locator("[data-part=releases] a").first().click();
  await verdict(page, "Birch is supported in Kit 2.0.");
}));

test("the field finds a GPU however it is typed, even beside an unknown release", () => visit(`${example}compatibility.html?release=9.9`, async (page) => {
  await verdict(page, "There is no release 9.9.");
  for (const [typed, first] of [["9070XT", "RX 9070 XT"], ["rx9070", "RX 9070"], ["Radeon™ RX 9070 XT", "RX 9070 XT"], ["radeon(tm) rx-9070", "RX 9070"]]) {
    await page.getByLabel("Device").fill(typed);
    assert.equal(await page.locator(".relbook-options b").first().textContent(), `AMD Radeon ${first}`, typed);
  }
  await page.keyboard.press("Enter");
  await verdict(page, "AMD Radeon RX 9070 is supported in ROCm 10.1.0");
  await goToQuery(page, "gpu=mi300x&release=10.0");
  await verdict(page, "AMD Instinct MI300X is supported in ROCm 10.0.0");
}));

test("tables and changelog headings lead to the history pages", async () => {
  await visit(`${site}releases/2.0.html`, async (page) => {
    for (const [selector, name] of [["td", "Birch"], ["td", "Alder"], ["td", "Extra"], ["h2", "Core"]]) {
      await page.locator(`${selector} a`, { hasText: name }).first().click();
      await page.getByRole("heading", { level: 1, name: name.replace("Alder", "Elder") }).waitFor();
      await page.goto(`${site}releases/2.0.html`);
    }
  });
  // Here the name has an address of its own.
  await visit(`${example}releases/10.1.0.html`, async (page) => {
    await page.getByRole("link", { name: "History of hipBLASLt" }).click();
    await page.waitForURL(`${example}components/hipblaslt.html`);
  });
});
