// How one dataset differs between two releases, fact by fact, as src/release/compare/facts.rs finds it.
"use strict";

/** @typedef {ReturnType<typeof relbookDiff>} DatasetDiff */

/* exported relbookDiff */
/**
 * A column that either side has not recorded is not compared, even in the key.
 * @param {Dataset} before
 * @param {Dataset} after
 * @param {Identity} identity Follows the renames between the two releases.
 */
function relbookDiff(before, after, identity) {
	const { nameIn, sameVersion, versionColumn } = relbookReleases;
	const { spec } = after;
	const sides = [before.facts, after.facts];
	const compared = [...spec.columns.keys()].filter((at) => before.filled[at] && after.filled[at]);
	const key = spec.key.filter((at) => sides.some((facts) => !facts.length) || compared.includes(at));
	const version = versionColumn(spec);
	const others = key.filter((at) => at !== version);

	/**
	 * What a fact is matched by in `columns`. A rename, and a minimum's spelling, do not count.
	 * @type {(fact: Fact, columns?: number[]) => string}
	 */
	const keyOf = (fact, columns = key) => JSON.stringify(columns.map((at) => {
		const minimum = at === version && relbookVersions.identity(nameIn(fact, at));
		return minimum ? [minimum] : identity(at, nameIn(fact, at));
	}));
	// Several facts can share a key once a column is left out.
	const [was, is] = sides.map((facts) => Map.groupBy(facts, (fact) => keyOf(fact)));
	// For each side, the facts that differ from a given one only in their version.
	const beside = sides.map((facts) => {
		const groups = Map.groupBy(key.includes(version) ? facts : [], (fact) => keyOf(fact, others));
		return (/** @type {Fact} */ fact) => groups.get(keyOf(fact, others)) ?? [];
	});

	/**
	 * What a minimum on one side says of the version of `fact`, which that side does not list.
	 * @type {(side: number, fact: Fact) => Fact[]}
	 */
	function implied(side, fact) {
		const own = nameIn(fact, version);
		const found = relbookVersions.deciding(beside[side](fact), (other) => nameIn(other, version), own);
		return found ? [{ ...found, cells: found.cells.with(version, [own]), phrase: found.phrase.replace(nameIn(found, version), () => own) }] : [];
	}

	/** @type {(a: string[], b: string[]) => boolean} */
	const same = (a, b) => a.every((name) => b.includes(name)) && b.every((name) => a.includes(name));
	/** @type {(at: number, a: string[], b: string[]) => boolean} */
	function isRespelled(at, a, b) {
		if (spec.columns[at].references) return same(a.map((name) => identity(at, name)), b.map((name) => identity(at, name)));
		if (at !== version) return false;
		return spec.name === "components" ? sameVersion(a.join(), b.join()) : spec.key.includes(at) && Boolean(relbookVersions.minimum(b[0] ?? ""));
	}
	/** @type {(old: Fact, fact: Fact) => number[]} */
	const changedColumns = ({ cells: a }, { cells: b }) => compared.filter((at) => !same(a[at], b[at]) && !isRespelled(at, a[at], b[at]));

	const added = after.facts.filter((fact) => !was.has(keyOf(fact)));
	const removed = before.facts.filter((fact) => !is.has(keyOf(fact)));
	const matched = [...is].map(([own, facts]) => [...(was.get(own) ?? []), ...facts]).filter((pair) => pair.length === 2 && is.get(keyOf(pair[0]))?.length === 1);
	const carried = [...added.map((fact) => [...implied(0, fact), fact]), ...removed.map((old) => [old, ...implied(1, old)])].filter((pair) => pair.length === 2);
	const paired = new Set(carried.flat());
	/** Each old fact with the new one, where they differ. */
	const changed = [...matched, ...carried].filter(([old, fact]) => old.standing !== fact.standing || changedColumns(old, fact).length);
	/** @type {(own: Fact[], side: number) => Fact[]} Those that are supported only on one side. */
	const onlyOn = (own, side) => [...own.filter((fact) => !paired.has(fact)), ...changed.flatMap((pair) => (pair[1 - side].isSupported ? [] : pair[side]))]
		.filter(({ isSupported }) => isSupported);
	return {
		before, after, identity, key, others, keyOf, beside, removed, changed, changedColumns,
		gained: onlyOn(added, 1),
		lost: onlyOn(removed, 0),
		/** The changed facts that are supported in both. */
		altered: changed.filter(([old, fact]) => old.isSupported && fact.isSupported),
	};
}
