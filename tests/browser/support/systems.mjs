// Made-up sites for asking "is my system supported?". They have minimums with exceptions, ranges, statuses,
// renames, selectors, two branches, a gap, and datasets that some releases do not record.

const CONFIG = `
[book]
title = "Made up"
[lint]
letter-case = "allow"
[dataset.gpus]
title = "Devices"
columns = { family = "Family", gpu = "Device" }
key = ["gpu"]
group = ["family"]
[dataset.systems]
title = "Systems"
columns = { gpu = "Device", os = "System", version = "Version", kernel = "Kernel" }
key = ["gpu", "os", "version"]
references = { gpu = "gpus" }
ranges = ["version"]
COMPLETE
phrase = "{{ os }}{% if version %} {{ version }}{% endif %}"
[dataset.drivers]
title = "Drivers"
columns = { gpu = "Device", os = "System", driver = "Driver", version = "Version" }
key = ["gpu", "os", "driver", "version"]
references = { gpu = "gpus" }
ranges = ["version"]
phrase = "{{ driver }} {{ version }}"
[dataset.firmware]
title = "Firmware"
columns = { gpu = "Device", firmware = "Firmware" }
key = ["gpu", "firmware"]
references = { gpu = "gpus" }
[dataset.guests]
title = "Guests"
columns = { gpu = "Device", host = "Host", guest = "Guest", mode = "Mode" }
key = ["gpu", "host", "guest"]
references = { gpu = "gpus" }
phrase = "{{ guest }} on {{ host }}"
[dataset.tools]
title = "Tools"
columns = { tool = "Tool" }
key = ["tool"]
[dataset.components]
columns = { name = "Component", version = "Version" }
key = ["name"]
[status.tested]
label = "Well tested"
supported = true
[status.retired]
label = "Retired"
supported = false
`;

/** Each release, and the one that it follows. */
const HISTORY = { "1.0": null, "1.1": "1.0", "1.2": "1.1", "2.0": "1.0", "2.1": "2.0", "3.0": null, "3.1": "3.0", "3.2rc1": "3.1" };
const VERSIONS = { Comet: ["8.9", "8.10", "9.1-9.3"], Pulsar: ["11", "12+", "13+", "14", "14.2"], Windows: ["11 24H2", "11 25H2"], WSL2: [null] };
/** As readers type them. Some are spelled loosely, some lie above a minimum, and some no release lists. */
const TYPED = {
  gpu: ["Nova 1", "Nova 2", "nova-2 PRO", "nova3", "Orbit 4", "ORBIT  5", "6", "Nova 9"],
  os: ["", "", "Comet", "comet 8.10", "Comet 8-9", "Comet 9.2", "Pulsar", "Pulsar 11", "pulsar 12", "Pulsar 14", "Pulsar 14.2.1", "pulsar15", "Pulsar 12+", "windows 11 24h2", "WSL2"],
  component: ["Core", "hipcc", "Graph", "Extra", "Loose"],
};

/**
 * @param {number} seed
 * @returns {{files: Record<string, string>, question: () => {from: string, to: string, system: string[][]}}}
 *   The site's files, and a source of questions about it.
 */
export function generateSystems(seed) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const chance = (share) => random() < share;
  const pick = (all) => all[Math.floor(random() * all.length)];
  const some = (all, share) => all.filter(() => chance(share));
  const status = () => (chance(0.75) ? "supported" : pick(["preview", "deprecated", "tested", "unsupported", "retired"]));
  const files = {
    "book.toml": CONFIG.replace("COMPLETE", seed % 3 ? 'complete = ["gpu"]' : ""),
    "content/index.md": "# Guide\n\n```{compare}\n```\n",
    "content/matrix.md": "# Matrix\n\n```{compatibility-matrix} gpus\n```\n",
  };

  for (const [version, previous] of Object.entries(HISTORY)) {
    const second = version < "2.1" ? { gpu: "Nova 2" } : { gpu: "Nova 2 Pro", ...(version === "2.1" && { "renamed-from": "Nova 2" }) };
    const gpus = [{ gpu: "Nova 1" }, second, ...some([version < "2" ? "NOVA 3" : "Nova 3", "Orbit 5", "Orbit 6"], 0.8).map((gpu) => ({ gpu })), { gpu: "Orbit 4" }]
      .map((row) => ({ ...row, family: row.gpu.startsWith("N") ? "Nova" : "Orbit", status: status() }));
    const devices = () => pick([gpus.map(({ gpu }) => gpu), gpus.map(({ gpu }) => gpu), { where: { family: "Nova" } }, { where: { family: "Orbit" } }, [pick(gpus).gpu]]);
    const rows = (all, share) => some(all, share).map((row) => ({ ...row, gpu: devices(), status: status() }));
    const hasVersions = version !== "1.2";
    const datasets = {
      systems: rows(Object.entries(VERSIONS).flatMap(([os, versions]) =>
        (hasVersions ? versions : [null]).map((version) => ({ os, version, kernel: pick(["5.15", "5.15", ["5.15", "6.8"], "6.8", null]) }))), version === "1.0" ? 1 : 0.65),
      drivers: rows([["Linux", "nova"], ["Comet 8", "inbox"], ["Comet 9.2", "inbox"], ["Pulsar", "dkms"], ["Windows", "Studio"]]
        .flatMap(([os, driver]) => ["1", "2-4", pick(["5+", "6+"])].map((version) => ({ os, driver, version }))), 0.4),
      firmware: rows(["A1", "A2", "A3"].map((firmware) => ({ firmware })), 0.5),
      guests: rows(["Comet 8.10", "Pulsar 12", "ESX 7"].flatMap((host) => ["Comet 9", "Windows 11"].map((guest) => ({ host, guest, mode: pick(["one", "many"]) }))), 0.5),
      tools: some([{ tool: "graph" }, { tool: "Awl" }], 0.7),
      components: ["Core", version < "2" ? "hipCC" : "HIPCC", ...some(["Graph", "Extra"], version === "1.0" ? 1 : 0.5)].map((name) => ({ name, version })),
    };
    const isFull = ["1.0", "2.0", "2.1"].includes(version);
    const recorded = Object.entries(datasets).filter(([name]) => (version === "1.1" ? name === "tools" : isFull || chance(0.8)));
    const data = {
      release: { date: "2026-01-01", ...(previous && { previous }), ...(version === "3.1" && chance(0.5) && { "not-recorded": ["breaking-changes"] }) },
      "changes/all": ["Core", ...(recorded.some(([name]) => name === "components") ? [] : ["Loose"])].map((component) => ({ component, [chance(0.2) ? "breaking" : "added"]: [`Entry of ${version}.`] })),
      ...(version !== "1.1" && { gpus }),
      ...Object.fromEntries(recorded),
    };
    for (const [name, content] of Object.entries(data)) files[`data/releases/${version}/${name}.yaml`] = JSON.stringify(content);
  }

  const affects = () => Object.fromEntries(some([
    ["gpus", pick([["Nova 2"], { where: { family: "Orbit" } }, { where: { family: "Nova" }, except: ["Nova 1"] }])],
    ["systems", { where: pick([{ os: ["Windows", "WSL2"] }, { os: "Pulsar", version: "13+" }, { os: "Comet", version: "8.10" }]) }],
    ["drivers", { where: { driver: pick(["nova", "Studio"]) } }],
    ["components", [pick(["Core", "hipCC", "Graph"])]],
  ], 0.4));
  const versions = Object.keys(HISTORY);
  files["data/known-issues.yaml"] = JSON.stringify([...versions, ...versions].map((found, at) => ({ id: `issue-${at}`, title: `issue-${at}`, found, affects: affects() })));
  files["data/breaking-changes.yaml"] = JSON.stringify(["1.1", "2.0", "2.1", "3.0"].map((effective, at) => ({ id: `change-${at}`, title: "A change", effective, affects: affects() })));

  function question() {
    const from = pick(versions);
    const machine = chance(0.9) ? [["gpu", pick(TYPED.gpu)], ["os", pick(TYPED.os)]].filter(([, value]) => value) : [];
    const components = (machine.length ? some(TYPED.component, 0.08) : [pick(TYPED.component)]).map((name) => ["component", name]);
    return { from, to: pick(versions.filter((version) => version !== from)), system: [...machine, ...components] };
  }
  return { files, question };
}
