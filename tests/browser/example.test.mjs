// The advice that the example's guide and matrix give to readers with real systems.

import assert from "node:assert/strict";
import { test } from "node:test";
import { goToQuery, verdict, visit } from "./support/browser.mjs";
import { host } from "./support/host.mjs";
import { EXAMPLE, build } from "./support/sites.mjs";

const example = await host(build(EXAMPLE));

/**
 * Runs `check` on the guide to 10.1.0, which starts from 10.0.0 unless `choice` says otherwise.
 * @type {(name: string, choice: Record<string, string>, check: (page: import("playwright-core").Page) => Promise<void>) => void}
 */
function guide(name, choice, check) {
  test(name, () => visit(`${example}compare.html?${new URLSearchParams({ from: "10.0.0", to: "10.1.0", ...choice })}`, async (page) => {
    await verdict(page, "From ROCm");
    await check(page);
  }));
}
const steps = (page, dataset) => page.locator(`[data-step=${dataset}]`).allTextContents();
const componentRows = (page, name) => page.locator("[data-part=components] tr", { hasText: name })
  .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

guide("a system that is dropped must be left, even from a release that records no systems", { gpu: "RX 9070 XT", os: "Ubuntu 24.04.4" }, async (page) => {
  await page.getByLabel("From", { exact: true }).selectOption("7.11.0");
  await verdict(page, "From ROCm 7.11.0");
  assert.match(String(await steps(page, "os-support")), /^Operating systems: Move from Ubuntu 24\.04\.4 first\. 10\.1\.0 lists .*24\.04\.5/);
  assert.doesNotMatch(await page.textContent("[role=status]"), /Nothing has to change/);
});

guide("a reader of Windows gets the drivers for Windows, and one of WSL2 is told that none is recorded", { gpu: "RX 9070 XT", os: "Windows 11 25H2" }, async (page) => {
  assert.deepEqual(await steps(page, "drivers"), [
    "Drivers: 10.1.0 drops Adrenalin Edition 26.8.1. If you use that, change first: it lists Adrenalin Edition 26.10.41.05.",
    "Drivers: 10.1.0 drops Windows CDE CPR driver 26.10.32. If you use that, change first: it lists Windows CDE CPR driver 26.10.48.",
  ]);
  await page.getByLabel("Operating system").selectOption("WSL2");
  await verdict(page, "with WSL2 is in preview");
  assert.deepEqual(await steps(page, "drivers"), ["Drivers: 10.1.0 records none for AMD Radeon RX 9070 XT with WSL2."]);
});

guide("a driver is replaced by a driver for the same system", { gpu: "Ryzen AI Max+ 395", os: "Ubuntu 24.04.5" }, async (page) => {
  assert.deepEqual(await steps(page, "drivers"), ["Drivers: 10.1.0 drops OEM 6.17 kernel for Ubuntu 24.04. Change first: it lists HWE 7.0 kernel for Ubuntu 24.04.5."]);
  await page.getByLabel("Operating system").selectOption("");
  await verdict(page, "395 is still supported");
  assert.match((await steps(page, "drivers"))[1], /drops OEM 6\.17 kernel for Ubuntu 24\.04\. .* it lists HWE 7\.0 kernel for Ubuntu 24\.04\.5\.$/);
});

guide("from a release that records nothing, it lists what the later one needs", { gpu: "MI100", from: "7.2.0" }, async (page) => {
  assert.match(String(await steps(page, "os-support")), /^Operating systems: 10\.1\.0 lists Ubuntu 26\.04\.1 .* SLES 15\.7 /);
  assert.match(String(await steps(page, "drivers")), /^Drivers: 10\.1\.0 lists amdgpu 31\.60\.0, 31\.50\.0, [^(]* and 30\.10\.2 \(for Linux\)\. Check yours/);
});

guide("virtualization has no step for a system that it has no row for, and never a firm one", { gpu: "MI300X", os: "RHEL 9.6" }, async (page) => {
  await verdict(page, "with RHEL 9.6 is still supported");
  assert.deepEqual(await steps(page, "virtualization"), []);
  await page.getByLabel("Operating system").selectOption("Ubuntu 22.04.5");
  await verdict(page, "with Ubuntu 22.04.5 is still supported");
  assert.match(String(await steps(page, "virtualization")), /^Virtualization: If you use KVM SR-IOV /);
});

guide("a reader of ROCm SMI alone learns first that it is removed", { from: "7.2.0", component: "ROCm SMI" }, async (page) => {
  assert.equal(await page.locator("[role=status] li").first().textContent(), "ROCm SMI is not part of ROCm 10.1.0.");
  assert.equal(await page.locator("[data-part=breaking] > [data-notice][open]").first().getAttribute("data-notice"), "rocm-smi-removed");
});

guide("a component that is respelled or has moved is not dropped", { from: "6.3.3", to: "7.1.1" }, async (page) => {
  assert.deepEqual(await componentRows(page, "hipcc"), [["HIPCC (was hipCC)", "1.1.1", "1.1.1"]]);
  await goToQuery(page, "from=6.3.3&to=10.1.0&component=migraphx");
  assert.deepEqual(await componentRows(page, "MIGraphX"), [["MIGraphX", "2.11.0", "moved to AI frameworks"]]);
  await verdict(page, "MIGraphX is supported in ROCm 10.1.0.");
  assert.deepEqual(await steps(page, "components"), ["MIGraphX has moved: ROCm 10.1.0 lists it under AI frameworks."]);
});

test("a system in the address is found whatever its case", () => visit(`${example}compatibility.html?gpu=MI300X&os=rhel+9.6`, async (page) => {
  await verdict(page, "AMD Instinct MI300X with RHEL 9.6 is supported in ROCm 10.1.0.");
  assert.equal(await page.getByLabel("Operating system").inputValue(), "RHEL 9.6");
}));

guide("another device keeps the system, unless it never had that", { gpu: "RX 9070 XT", os: "RHEL 9.8" }, async (page) => {
  for (const [device, words, system] of [["MI300X", "MI300X with RHEL 9.8 is still", "RHEL 9.8"], ["Max+ 395", "Max+ 395 is still supported", null]]) {
    await page.getByLabel("Device").fill(device);
    await page.keyboard.press("Enter");
    await verdict(page, words);
    assert.equal(new URL(page.url()).searchParams.get("os"), system);
  }
});
