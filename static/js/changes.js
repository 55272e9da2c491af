// Sorts a diff's facts by what is to be said of them, as src/release/compare/changes.rs does.
"use strict";

/* exported relbookChanges */
/**
 * @param {DatasetDiff} diff
 * @param {(fact: Fact) => boolean} isTold
 */
function relbookChanges(diff, isTold) {
	const { covers, minimum, firstPart } = relbookVersions;
	const { keyOf, beside } = diff;
	const version = relbookReleases.versionColumn(diff.after.spec);
	/** @param {Fact} fact */
	const versionOf = (fact) => relbookReleases.nameIn(fact, version);
	/** @param {Fact} fact */
	const isBound = (fact) => fact.isSupported && Boolean(minimum(versionOf(fact)));
	/** @param {Fact} bound */
	const above = (bound) => beside[1](bound).filter((fact) => covers(versionOf(bound), versionOf(fact)));

	// A minimum that gives way to another has moved, and one that gives way to some of the versions above it is narrowed.
	const movedMinimums = diff.removed.filter(isBound).filter(isTold).flatMap((old) => {
		const [earlier, later] = beside.map((side) => side(old).filter(isBound));
		if (earlier.length !== 1 || later.length !== 1 || beside[0](old).some((own) => keyOf(own) === keyOf(later[0]))) return [];
		return covers(versionOf(old), versionOf(later[0])) || covers(versionOf(later[0]), versionOf(old)) ? [[old, later[0]]] : [];
	});
	const said = new Set(movedMinimums.flat().map((fact) => keyOf(fact)));
	/** @param {Fact} fact */
	const isLeft = (fact) => isTold(fact) && !said.has(keyOf(fact));
	const [added, gone] = [diff.gained, diff.lost].map((facts) => facts.filter(isLeft));
	const withKept = gone.map((old) => ({ old, kept: above(old).filter(({ isSupported }) => isSupported).map(versionOf) }));
	const dropped = withKept.flatMap(({ old, kept }) => (kept.length ? [] : old));

	// A minimum that is news is told with its exceptions.
	const lost = new Set(diff.lost.map((old) => keyOf(old)));
	const excepted = [...added.flatMap(above), ...movedMinimums.flatMap(([old, fact]) => above(fact).filter((own) => !covers(versionOf(old), versionOf(own))))]
		.filter((fact) => !fact.isSupported && !lost.has(keyOf(fact)));

	// One version replaces another if they are the only two, on both sides, with the same first part.
	/** @param {Fact} fact */
	const line = (fact) => keyOf(fact, diff.others) + firstPart(versionOf(fact));
	const sharing = Map.groupBy([...diff.before.facts, ...diff.after.facts].filter(({ isSupported }) => isSupported), line);
	const unpaired = new Map(diff.key.includes(version) ? dropped.map((old) => [line(old), old]) : []);
	const replaced = added.flatMap((fact) => {
		const old = sharing.get(line(fact))?.length === 2 && unpaired.get(line(fact));
		return old && unpaired.delete(line(fact)) ? [[old, fact]] : [];
	});
	const paired = new Set(replaced.flat());
	return {
		movedMinimums, replaced, excepted,
		narrowed: withKept.filter(({ kept }) => kept.length),
		added: added.filter((fact) => !paired.has(fact)),
		changed: diff.altered.filter(([, fact]) => isLeft(fact)),
		dropped: dropped.filter((old) => !paired.has(old)),
	};
}
