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

	/** @type {[Fact, Fact][]} The old fact and the new. */
	const movedMinimums = [];
	/** @type {[Fact, string[]][]} A minimum that is gone, and the versions above it that are now listed. */
	const narrowed = [];
	for (const old of diff.removed.filter(isBound).filter(isTold)) {
		const [earlier, later] = beside.map((side) => side(old).filter(isBound));
		const isMoved = earlier.length === 1 && later.length === 1 && beside[0](old).every((own) => keyOf(own) !== keyOf(later[0]));
		const kept = beside[1](old).filter(({ isSupported }) => isSupported).map(versionOf).filter((name) => covers(versionOf(old), name));
		if (isMoved) movedMinimums.push([old, later[0]]);
		else if (kept.length && diff.lost.includes(old)) narrowed.push([old, kept]);
	}
	const said = new Set([...movedMinimums.flat(), ...narrowed.map(([old]) => old)].map((fact) => keyOf(fact)));
	/** @param {Fact} fact */
	const isLeft = (fact) => isTold(fact) && !said.has(keyOf(fact));
	const [added, dropped] = [diff.gained, diff.lost].map((facts) => facts.filter(isLeft));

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
		movedMinimums, narrowed, replaced,
		added: added.filter((fact) => !paired.has(fact)),
		changed: diff.altered.filter(([, fact]) => isLeft(fact)),
		dropped: dropped.filter((old) => !paired.has(old)),
	};
}
