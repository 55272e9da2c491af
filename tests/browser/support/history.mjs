// A made-up history of releases on two branches and after a gap, with every kind of change between them.

const CONFIG = `
[book]
title = "Generated"
[dataset.gpus]
title = "Devices"
columns = { family = "Family", target = "Target", gpu = "Device", memory = "Memory" }
key = ["gpu"]
group = ["family", "target"]
[dataset.systems]
title = "Systems"
columns = { gpu = "Device", os = "System", version = "Version", kernel = "Kernel" }
key = ["gpu", "os", "version"]
references = { gpu = "gpus" }
phrase = "{{ os }}{% if version %} {{ version }}{% endif %}{% if kernel %} ({{ kernel }}){% endif %}"
[dataset.tools]
title = "Tools"
columns = { tool = "Tool", version = "Version", python = "Python" }
key = ["tool", "version"]
ranges = ["version", "python"]
phrase = "{{ tool }} {{ version }}{% if tool == 'Awl' %} for wood{% endif %}"
[status.tested]
label = "Well tested"
supported = true
`;

/** Each release, and the one that it follows. */
export const HISTORY = { "1.0": null, "1.1": "1.0", "1.2": "1.1", "2.0": "1.0", "2.1rc1": "2.0", "2.1": "2.0", "3.0": null };

/**
 * @param {number} seed
 * @returns {Record<string, string>} The site's files.
 */
export function generateHistory(seed) {
  /** @param {number} share */
  const chance = (share) => (seed = (seed * 48271) % 2147483647) / 2147483647 < share;
  const status = () => (chance(0.8) ? "supported" : ["preview", "deprecated", "tested"].find(() => chance(0.3)) ?? "unsupported");
  const files = { "book.toml": CONFIG, "content/index.md": "# Compare\n\n```{compare}\n```\n" };
  for (const [version, previous] of Object.entries(HISTORY)) {
    const gpus = Array.from({ length: 36 }, (_, at) => ({
      family: at < 33 ? `Family ${at % 3}` : null,
      target: `t${at % 12}`,
      gpu: `Card ${at}${at % 7 ? "" : ", rev. B"}`,
      ...(at === 5 && previous === "1.1" && { gpu: "Card 5 Pro", "renamed-from": "Card 5" }),
      memory: version === "1.1" ? null : chance(0.8) ? "16 GB" : "32 GB",
      status: status(),
    })).filter((_, at) => at === 5 || chance(version === "2.0" ? 0.6 : 0.92));
    const systems = ["Alder", "Birch", "Cedar", "Damson"].flatMap((os) => ["v1", "2", "3"].flatMap((major, at) => {
      const share = chance(0.6) ? 1 : 0.5;
      const skipped = `Family ${chance(0.5) ? at : 3}`;
      const gpu = gpus.filter(({ family }) => family !== skipped && chance(share)).map(({ gpu }) => gpu);
      const kernel = ["5.15", "6.8", "7.0"].filter(() => chance(0.6));
      const row = { os, version: `${major}.${Number(chance(0.3))}`, kernel: kernel.length ? kernel : null, status: status() };
      return gpu.length && chance(0.8) ? [{ ...row, gpu }, ...(chance(0.3) ? [{ ...row, gpu: null }] : [])] : [];
    }));
    const tools = ["Awl", "Burr", "Chisel"].flatMap((tool) => (version === "1.2" ? [null] : ["1.0", "1.1", "2.0", "3.1-3.4", "3.5", "5", "6"])
      .concat(version === "1.2" ? [] : ["4+", ">= 4.0", "5 or later"].find(() => chance(0.3)) ?? [])
      .filter(() => chance(0.7)).map((version) => ({ tool, version, python: chance(0.5) ? "3.9-3.13" : "3.12", status: status() })));
    const release = { date: "2026-01-01", ...(previous && { previous }), ...(version === "2.1" && { includes: ["1.1"] }) };
    const added = [1, 2, 3, 4, 5, 6].filter(() => chance(0.4)).map((number) => `Entry ${number}.`);
    files[`data/releases/${version}/changes/all.yaml`] = JSON.stringify({ breaking: added.slice(0, 1), added: added.slice(1) });
    for (const [name, data] of Object.entries({ release, gpus, systems, tools })) {
      files[`data/releases/${version}/${name}.yaml`] = JSON.stringify(data);
    }
  }
  const versions = Object.keys(HISTORY);
  const issues = versions.flatMap((found, at) => [1, 2].map((number) =>
    ({ id: `issue-${at}-${number}`, title: "An issue", found, fixed: versions.slice(at + 1).filter(() => chance(0.3)) })));
  const breaking = [...versions, "2.5"].map((effective, at) => ({ id: `change-${at}`, title: "A change", announced: "1.0", effective }));
  files["data/known-issues.yaml"] = JSON.stringify(issues);
  files["data/breaking-changes.yaml"] = JSON.stringify(breaking.reverse());
  return files;
}
