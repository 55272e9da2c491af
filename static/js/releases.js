// Reads the releases, facts and entries of `_data/`, which src/site/export/reader*.rs write.
"use strict";

/**
 * @typedef {{version: string, stream: ?string, previous: ?string, line: ?string, parents: string[], url: ?string,
 *   draft?: boolean, withdrawn?: ?string, "not-recorded"?: string[], isFinal: boolean}} Release
 * @typedef {{name: string, newest: ?string, end: ?string, active_until: ?string, end_of_life: ?string}} Line
 * @typedef {{name: string, heading: string, references: ?string}} Column
 * @typedef {{name: string, title: string, columns: Column[], key: number[], group: number[],
 *   complete: number[], ranges: number[], renames: Record<string, string>, subject: ?number, keys: string[], pages: Record<string, string>}} DatasetSpec
 * @typedef {{id: string, title: string, part: number, url: ?string,
 *   affects: Record<string, string[]>, story?: string, severity?: string, cve?: string[], fixed?: string[], effective?: string[],
 *   plannedBelow: number[]}} Notice
 *   Its title is HTML, and `part` is the file with its text. Only an issue has a story. For each version that
 *   it is planned for, `plannedBelow` has the number of higher releases.
 * @typedef {{product: string, releases: Release[], latest: ?string, datasets: DatasetSpec[], lines: Line[],
 *   statuses: Record<string, {label: string, meaning: string, supported: boolean}>, keysAFile: number}} Catalog
 * @typedef {{cells: string[][], phrase: string, status: string, label: string, isSupported: boolean, notes: string[],
 *   links: Record<string, string>[]}} Fact
 *   Its notes are HTML. Its links are the URLs of each column's values.
 * @typedef {{spec: DatasetSpec, facts: Fact[], identity: (column: number, name: string) => string}} Dataset
 *   `identity` gives what a value is matched by: a renamed key's newest name, or else the value itself.
 * @typedef {{component: ?string, categories: {key: string, heading: string,
 *   entries: {id: string, html: string}[]}[]}} Entries
 * @typedef {{counts: Record<string, [component: ?string, entries: number][]>, breakingEntries: Record<string, Entries[]>,
 *   breaking: Notice[]}} Overview What the upgrade guide needs of every release. The first two are by version.
 */

/* exported relbookReleases */
const relbookReleases = {
	/** @type {() => Promise<Catalog>} */
	catalog: () => relbook.load("_data/index.js"),

	/** @type {() => Promise<Overview>} */
	overview: () => relbook.load("_data/overview.js"),

	/** @type {(release: Release) => Promise<{known: Notice[], upcoming: Notice[]}>} */
	notices: (release) => relbook.load(`_data/notices/${encodeURIComponent(release.version)}.js`),

	/**
	 * As HTML. It fails if the site has been published again, and the notice is now in another file.
	 * @type {(notice: Notice) => Promise<{text: string, resolution: ?string}>}
	 */
	async textOf({ id, part }) {
		const texts = await relbook.load(`_data/texts/${part}.js`);
		if (!Object.hasOwn(texts, id)) throw new Error("the notice is stale");
		return texts[id];
	},

	/**
	 * The release with this version, or else the newest build of that version or release of that line, as
	 * `Catalog::meant_by` finds it. An address gives a `+` as a space.
	 * @type {(catalog: Catalog, name: string) => Release | undefined}
	 */
	named({ releases }, name) {
		const asked = name.trim().replace(/^v(?=\d)/i, "").replaceAll(" ", "+");
		/** @type {(pattern: RegExp) => Release[]} */
		const goingOn = (pattern) => releases.filter(({ version }) => version.startsWith(asked) && pattern.test(version.slice(asked.length)));
		const inLine = goingOn(/^[^\da-z]/i);
		const builds = asked.split(".").length > 2 || /[^\d.]/.test(asked.slice(1)) ? goingOn(/^\+/) : [];
		const published = [...builds, ...inLine.filter(({ isFinal }) => isFinal)].filter(({ draft }) => !draft);
		return goingOn(/^$/)[0] ?? published.find(({ withdrawn }) => typeof withdrawn !== "string") ?? published[0]
			?? inLine.find(({ draft }) => !draft) ?? inLine[0];
	},

	/**
	 * Whether it is a release to recommend: final, of the main stream, published and not withdrawn.
	 * @type {(release: Release) => boolean}
	 */
	isRegular: ({ isFinal, stream, draft, withdrawn }) => isFinal && !stream && !draft && typeof withdrawn !== "string",

	/** @type {(release: Release) => Promise<Entries[]>} */
	entries: (release) => relbook.load(`_data/changes/${encodeURIComponent(release.version)}.js`),

	/**
	 * The datasets that a release records, by name.
	 * @type {(catalog: Catalog, release: Release) => Promise<Map<string, Dataset>>}
	 */
	async datasets(catalog, release) {
		const stored = await relbook.load(`_data/facts/${encodeURIComponent(release.version)}.js`);
		return new Map(catalog.datasets.filter(({ name }) => stored[name]).map((spec) => {
			const { columns, facts, phrases, notes, links: storedLinks, ownLinks } = stored[spec.name];
			// The site may have been published again since the catalog was loaded.
			const order = spec.columns.map(({ name }) => columns.indexOf(name));
			if (order.includes(-1)) throw new Error("the catalog is stale");
			const links = order.map((at) => storedLinks[at]);
			/** @type {(row: [(string | string[] | null)[], number, string, number[]], position: number) => Fact} */
			const unpack = ([cells, phrase, status, noted], position) => ({
				cells: order.map((at) => [cells[at] ?? []].flat()),
				phrase: phrases[phrase],
				status,
				label: catalog.statuses[status].label,
				isSupported: catalog.statuses[status].supported,
				notes: noted.map((at) => notes[at]),
				links: ownLinks[position] ? order.map((at) => ({ ...storedLinks[at], ...ownLinks[position][at] })) : links,
			});
			const owners = spec.columns.map(({ references }, at) =>
				catalog.datasets.find(({ name }) => name === references) ?? (String(spec.key) === String(at) ? spec : null));
			/** @type {Dataset["identity"]} */
			const identity = (at, name) => relbookReleases.newestName(owners[at], name);
			return [spec.name, { spec, facts: facts.map(unpack), identity }];
		}));
	},

	/**
	 * A function from a version to its ancestors: its release, that one's parents, and theirs.
	 * @type {(catalog: Catalog) => (version: ?string) => Set<Release>}
	 */
	ancestry({ releases }) {
		const byVersion = new Map(releases.map((release) => [release.version, release]));
		/** @param {(string | null)[]} versions */
		const named = (versions) => versions.flatMap((version) => byVersion.get(version ?? "") ?? []);
		/** @type {Map<?string, Set<Release>>} */
		const known = new Map();
		return (version) => {
			const found = known.get(version) ?? new Set(named([version]));
			if (!known.has(version)) for (const { parents } of found) named(parents).forEach((parent) => found.add(parent));
			known.set(version, found);
			return found;
		};
	},

	/** @type {(spec: ?DatasetSpec, key: string) => string} */
	newestName: (spec, key) => (spec && Object.hasOwn(spec.renames, key) ? spec.renames[key] : key),

	/** @type {(a: string, b: string) => boolean} */
	sameVersion: (a, b) => a.replace(/^v(?=\d)/i, "") === b.replace(/^v(?=\d)/i, ""),

	/** @type {(fact: Fact, column: ?number) => string} */
	nameIn: (fact, column) => fact.cells[column ?? -1]?.[0] ?? "",

	/** @type {(spec: DatasetSpec) => number} */
	versionColumn: (spec) => spec.columns.findIndex(({ name }) => name === "version"),
};
