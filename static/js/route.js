// The way from one release to another, by the rules of src/release/compare/route.rs. A browser test holds
// the two together.
"use strict";

/** @typedef {{release: Release, component: ?string, key: string, heading: string, html: string}} RouteEntry */
/** @typedef {{releases: Release[], read: (some: Release[], components?: (string | null)[]) => Promise<RouteEntry[]>}} EntrySource */
/** @typedef {ReturnType<typeof relbookRoute>} Route */

/* exported relbookRoute */
/**
 * @param {Catalog} catalog
 * @param {Overview} overview
 * @param {Release} from
 * @param {Release} to
 */
function relbookRoute(catalog, overview, from, to) {
	const { releases } = catalog;
	const ancestors = relbookReleases.ancestry(catalog);
	const [before, after] = [ancestors(from.version), ancestors(to.version)];
	// The releases are highest first, so a lower position is a higher version.
	const [start, end] = [releases.indexOf(from), releases.indexOf(to)];
	const hasGap = ![...before].some((release) => after.has(release));
	const gained = releases.filter((one) => !(hasGap && start < end) && after.has(one) && !before.has(one));
	const left = releases.filter((one) => !hasGap && before.has(one) && !after.has(one));
	const passed = releases.filter((one, at) => hasGap && !one.draft && end < at && at < start && !before.has(one) && !after.has(one));

	/** The breaking changes that take effect on the way: as written, or by version across a gap. */
	function breaking() {
		const onTheWay = new Map([...gained, ...passed].map((one) => [one.version, releases.indexOf(one)]));
		const inEffect = new Set([...before].map(({ version }) => version));
		const met = overview.breaking.flatMap((notice) => {
			const { effective = [], plannedBelow } = notice;
			const planned = plannedBelow.map((higher) => higher - 0.5).filter((at) => hasGap && end < at && at < start);
			const positions = [...effective.flatMap((version) => onTheWay.get(version) ?? []), ...planned];
			return positions.length && !effective.some((version) => inEffect.has(version)) ? [{ notice, at: Math.max(...positions) }] : [];
		});
		return (hasGap ? met.sort((a, b) => b.at - a.at) : met).map(({ notice }) => notice);
	}

	/**
	 * The entries of `sources`, each once, without those that stand on another branch among `known`.
	 * @type {(sources: Release[], known: Set<Release>, load: (release: Release) => Promise<Entries[]>) => Promise<RouteEntry[]>}
	 */
	async function news(sources, known, load) {
		const besides = sources.map(({ previous }) => [...known].filter((other) => !ancestors(previous).has(other)));
		const needed = [...new Set([...sources, ...besides.flat()])];
		const loaded = new Map(await Promise.all(needed.map(async (release) => {
			const flat = (await load(release)).flatMap(([component, key, heading, entries]) => entries.map(([id, html]) => ({ release, component, key, heading, id, html })));
			return /** @type {const} */ ([release, flat]);
		})));
		const seen = new Set();
		return sources.flatMap((source, at) => {
			const held = new Set(besides[at].flatMap((other) => loaded.get(other) ?? []).map(({ id }) => id));
			return (loaded.get(source) ?? []).filter(({ id }) => !held.has(id) && !seen.has(id) && seen.add(id));
		});
	}

	/**
	 * The versions on the way that do not record `part`, lowest first.
	 * @param {"changes" | "known-issues" | "breaking-changes"} part
	 */
	function notRecording(part) {
		const asked = new Set([...gained, ...{ changes: [], "known-issues": [from, to], "breaking-changes": passed }[part]]);
		return releases.filter((one) => asked.has(one) && one["not-recorded"]?.includes(part)).map(({ version }) => version).reverse();
	}

	/**
	 * Sorts the issues that are open in `from` and not in `to`. One is fixed only if an ancestor of `to` says so.
	 * @type {(earlier: Notice[], later: Notice[]) => {resolved: Notice[], unconfirmed: Notice[]}}
	 */
	function goneIssues(earlier, later) {
		const [fixedBy, open] = [new Set([...after].map(({ version }) => version)), new Set(later.map(({ id }) => id))];
		const gone = earlier.filter(({ id }) => !open.has(id));
		const resolved = gone.filter(({ fixed }) => fixed?.some((version) => fixedBy.has(version)));
		return { resolved, unconfirmed: gone.filter((issue) => !resolved.includes(issue)) };
	}

	/**
	 * `read` gives the entries of some of `sources`, and loads no release that has none of the `components`.
	 * @type {(sources: Release[], known: Set<Release>) => EntrySource}
	 */
	const entrySource = (sources, known) => ({
		releases: sources.filter(({ version }) => overview.components[version].length),
		read: (some, components) => news(some, known, async (release) =>
			(overview.components[release.version].some((name) => components?.includes(name) ?? true) ? relbookReleases.entries(release) : [])),
	});

	/**
	 * Whether a rename lies between the two, so that a later one never changes what an earlier release says.
	 * @param {Rename} rename
	 */
	function passes(rename) {
		const at = releases.findIndex(({ version }) => version === rename.release);
		return at < 0 || before.has(releases[at]) !== after.has(releases[at]) || (hasGap && (at < start) !== (at < end));
	}

	return {
		hasGap, gained, left, breaking, notRecording, goneIssues, passes,
		isUpgrade: end < start,
		entries: entrySource(gained, before),
		unconfirmedEntries: entrySource(left, after),
		breakingEntries: () => news(releases.filter((one) => gained.includes(one) || passed.includes(one)), before,
			async ({ version }) => overview.breakingEntries[version] ?? []),
	};
}
