// Reads the releases, facts and entries of `_data/`, which src/site/export/reader*.rs write.
"use strict";

/**
 * @typedef {{version: string, stream: ?string, previous: ?string, line: ?string, parents: string[], url: ?string,
 *   draft?: boolean, withdrawn?: ?string, "not-recorded"?: string[], isFinal: boolean, folder: string, date: ?string,
 *   stop?: boolean, ownLine: string}} Release
 *   `folder` is its product's, from the site's root. `line` is its lifecycle's, and `ownLine` its first two parts.
 * @typedef {{name: string, newest: ?string, end_sentences: string[], stages: string[]}} Line
 * @typedef {{name: string, heading: string, references: ?string}} Column
 * @typedef {{name: string, title: string, columns: Column[], key: number[], group: number[], complete: number[], ranges: number[],
 *   renames: Rename[], newestName: (key: string) => string, absence: string, subject: ?number, keys: string[],
 *   pages: Record<string, string>}} DatasetSpec `absence` is the standing of a fact that no row has.
 * @typedef {string | string[] | null} StoredCell
 * @typedef {{affects: Record<string, string[]>, affectedFacts: Record<string, StoredCell[][] | undefined>}} Affects
 * @typedef {Affects & {id: string, title: string, part: string, url: ?string, story?: string, severity?: string, cve?: string[], ghsa?: string[],
 *   score?: number, fixed?: string[], effective?: string[], plannedBelow: number[]}} Notice
 *   Its title is HTML, and `part` is the file with its text. Only an issue has a story. For each version that
 *   it is planned for, `plannedBelow` has the number of higher releases.
 * @typedef {{name: string, label: string, isSupported: ?boolean, gravity: number, variants: string[]}} Standing
 *   What a release says of a fact: a status, `not supported`, `not listed` or `not recorded`. A higher gravity is worse
 *   news. `variants` has its variant of a verdict's message, and then the one for a reader who had support.
 * @typedef {{product: string, folder: string, releases: Release[], latest: ?string, datasets: DatasetSpec[], lines: Line[],
 *   standings: Record<string, Standing>, keysAFile: number, words: Record<string, Message>}} Catalog
 * @typedef {{cells: string[][], links: (string | null)[][], phrase: string, standing: Standing, isSupported: boolean, notes: string[],
 *   usual: number}} Fact
 *   Its links are the URLs of each column's values. Its notes are HTML. `usual` is the position of a component's default version.
 * @typedef {{spec: DatasetSpec, version: string, facts: Fact[], filled: boolean[]}} Dataset
 *   As the release `version` records it. `filled` says for each column whether any fact has a value there.
 * @typedef {[component: ?string, category: string, heading: string, entries: [id: string, html: string, more?: object][]]} Entries
 * @typedef {{name: string, version: string, standings: Record<string, string>}} ComponentStop
 * @typedef {{components: Record<string, (string | null)[]>, leadingEntries: Record<string, Entries[] | undefined>, breaking: Notice[],
 *   maxStep: ?number, stops: ComponentStop[]}} Overview
 *   What the upgrade guide needs of every release. The first two are by version: the components with entries, and the
 *   highlights, steps and breaking entries.
 * @typedef {{keyIn: (release: {version: string}) => {standing: Standing, otherName: ?string},
 *   factsIn: (spec: DatasetSpec, release: Release) => {setting: string[], standing: Standing}[],
 *   filledIn: (spec: DatasetSpec, release: Release) => boolean[] | undefined, settingsEver: (spec: DatasetSpec) => string[][]}} KeyRecord
 *   What each release says of one key, and its facts in a dataset that refers to it. The last two are about that whole dataset.
 */

/* exported relbookReleases */
const relbookReleases = {
	/** @type {(widget: HTMLElement) => Promise<Catalog>} That of the product which `widget` shows. */
	async catalog({ dataset: { folder = "" } }) {
		const catalog = await relbook.load(`${folder}_data/index.js`);
		for (const release of catalog.releases) release.folder = folder;
		relbook.learn(catalog.words);
		for (const spec of catalog.datasets) spec.newestName = relbookRenames.newestBy(spec.renames);
		return catalog;
	},

	/** @type {(widget: HTMLElement) => Promise<Overview>} */
	overview: ({ dataset: { folder = "" } }) => relbook.load(`${folder}_data/overview.js`),

	/** @type {(release: Release) => Promise<{known: Notice[], upcoming: Notice[], hasAllIssues: boolean}>} */
	notices: (release) => relbook.load(`${release.folder}_data/notices/${encodeURIComponent(release.version)}.js`),

	/**
	 * As HTML. It fails if the site has been published again, and the notice is now in another file.
	 * @type {(notice: Notice) => Promise<{text: string, resolution: ?string}>}
	 */
	async textOf({ id, part }) {
		const texts = await relbook.load(part);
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
	entries: (release) => relbook.load(`${release.folder}_data/changes/${encodeURIComponent(release.version)}.js`),

	/**
	 * The datasets that a release records, by name.
	 * @type {(catalog: Catalog, release: Release) => Promise<Map<string, Dataset>>}
	 */
	async datasets(catalog, { version }) {
		const stored = await relbook.load(`${catalog.folder}_data/facts/${encodeURIComponent(version)}.js`);
		return new Map(catalog.datasets.filter(({ name }) => stored[name]).map((spec) => {
			const { columns, cells, places, rests, phrases, notes, defaults } = stored[spec.name];
			// The site may have been published again since the catalog was loaded.
			const order = spec.columns.map(({ name }) => columns.indexOf(name));
			if (order.includes(-1)) throw new Error("the catalog is stale");
			const width = columns.length + 1;
			/** @type {(position: number) => Fact} */
			const unpack = (position) => {
				/** @type {[number, string, number[]]} */
				const [phrase, status, noted] = rests[places[position * width + columns.length]];
				const [own, standing] = [order.map((at) => cells[places[position * width + at]]), catalog.standings[status]];
				const values = { cells: own.map(([names]) => relbookReleases.valuesOf(names)), links: own.map(([, urls]) => urls), usual: defaults[position] ?? 0 };
				return { ...values, phrase: phrases[phrase], standing, isSupported: standing.isSupported === true, notes: noted.map((at) => notes[at]) };
			};
			const facts = Array.from({ length: places.length / width }, (_, position) => unpack(position));
			return [spec.name, { spec, version, facts, filled: spec.columns.map((_, at) => facts.some((fact) => fact.cells[at].length)) }];
		}));
	},

	/**
	 * Reads `_data/support/`. There is no record of what is not a key of `spec`.
	 * @type {(catalog: Catalog, spec: DatasetSpec | undefined, key: string) => Promise<KeyRecord | undefined>}
	 */
	async recordOf({ standings, keysAFile, folder }, spec, key) {
		if (!spec?.keys.includes(key)) return undefined;
		const [versions, datasets, keys] = await relbook.load(`${folder}_data/support/${encodeURIComponent(spec.name)}/${Math.floor(spec.keys.indexOf(key) / keysAFile)}.js`);
		if (!Object.hasOwn(keys, key)) throw new Error("the catalog is stale");
		/** @type {[Runs, Record<string, ?[setting: number, statuses: Runs][]>]} */
		const [own, facts] = keys[key];
		/** @typedef {[first: number, last: number, value: any][]} Runs Stretches of the file's own list of versions. */
		/** @type {(runs: Runs, at: number) => any} */
		const valueAt = (runs, at) => runs.find(([first, last]) => first <= at && at <= last)?.[2];
		return {
			keyIn({ version }) {
				const [name, otherName] = valueAt(own, versions.indexOf(version)) ?? ["not recorded"];
				return { standing: standings[name], otherName };
			},
			factsIn({ name }, { version }) {
				const at = versions.indexOf(version);
				const all = facts[name]?.map(([setting, runs]) => ({ setting: datasets[name][1][setting], standing: standings[valueAt(runs, at)] }));
				return all?.filter(({ standing }) => standing) ?? [];
			},
			filledIn: ({ name }, { version }) => valueAt(datasets[name][0], versions.indexOf(version)),
			settingsEver: ({ name }) => datasets[name][1],
		};
	},

	/**
	 * The title of the one of `datasets` that lists what is no longer a component, as when a library has moved to the frameworks.
	 * @type {(datasets: Map<string, Dataset>, component: string) => string | undefined}
	 */
	newHome: (datasets, component) => [...datasets.values()].find(({ spec: { name, columns, key: [first] }, facts }) =>
		name !== "components" && !columns[first].references
		&& facts.some((fact) => fact.isSupported && relbookRenames.areAlike(fact.cells[first][0] ?? "", component)))?.spec.title,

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

	/** @type {(cell: StoredCell) => string[]} */
	valuesOf: (cell) => [cell ?? []].flat(),

	/** @type {(a: string, b: string) => boolean} */
	sameVersion: (a, b) => a.replace(/^v(?=\d)/i, "") === b.replace(/^v(?=\d)/i, ""),

	/** @type {(fact: Fact, column?: ?number) => string} */
	nameIn: (fact, column) => fact.cells[column ?? -1]?.[0] ?? "",

	/** @type {(spec: DatasetSpec, fact: Fact) => string} Its value in the first key column that takes ranges. */
	rangedValue: ({ ranges, key }, fact) => fact.cells[ranges.find((at) => key.includes(at)) ?? -1]?.[0] ?? "",

	/** @type {(spec: DatasetSpec) => number} */
	versionColumn: (spec) => spec.columns.findIndex(({ name }) => name === "version"),
};
