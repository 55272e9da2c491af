// Sorts a diff's facts by what is to be said of them, as src/release/compare/changes.rs does.
"use strict";

/* exported relbookChanges */
/**
 * @param {DatasetDiff} diff
 * @param {(fact: Fact) => boolean} isTold
 */
function relbookChanges(diff, isTold) {
	const { gather } = relbookNaming;
	const { covers, minimum } = relbookVersions;
	const version = relbookReleases.versionColumn(diff.after.spec);
	const others = diff.key.filter((at) => at !== version);
	const changes = {
		added: diff.gained.filter(isTold),
		changed: diff.altered.filter(([, fact]) => isTold(fact)),
		dropped: diff.lost.filter(isTold),
		/** @type {[Fact, Fact][]} The old fact and the new. */
		replaced: [],
		/** @type {[Fact, Fact][]} */
		movedMinimums: [],
		/** @type {[Fact, string[]][]} A minimum that is gone, and the versions above it that are now listed. */
		narrowed: [],
	};
	if (!diff.key.includes(version)) return changes;

	/** @param {Fact} fact */
	const versionOf = (fact) => relbookReleases.nameIn(fact, version);
	const sides = [diff.before, diff.after].map(({ facts }) => facts.filter(({ isSupported }) => isSupported));
	// For each side, the facts that differ from one only in their version.
	const [before, after] = sides.map((facts) => {
		const byOthers = gather(facts.map((fact) => [diff.keyOf(fact, others), fact]));
		return (/** @type {Fact} */ fact) => byOthers.get(diff.keyOf(fact, others)) ?? [];
	});
	/** @type {(side: typeof before, fact: Fact) => boolean} */
	const isCovered = (side, fact) => side(fact).some((other) => covers(versionOf(other), versionOf(fact)));

	changes.dropped = changes.dropped.filter((old) => {
		const [earlier, later] = [before, after].map((side) => side(old).filter((fact) => minimum(versionOf(fact))));
		const isMoved = earlier.length === 1 && later.length === 1 && (covers(versionOf(old), versionOf(later[0])) || isCovered(after, old));
		if (minimum(versionOf(old)) && isMoved) return !changes.movedMinimums.push([old, later[0]]);
		if (isCovered(after, old)) return false;
		const kept = after(old).map(versionOf).filter((name) => covers(versionOf(old), name));
		return !(kept.length && changes.narrowed.push([old, kept]));
	});
	const moved = new Set(changes.movedMinimums.map(([, fact]) => fact));
	changes.added = changes.added.filter((fact) => !moved.has(fact) && !isCovered(before, fact));

	// One version replaces another if they are the only two, on both sides, with the same first part.
	/** @param {Fact} fact */
	const line = (fact) => diff.keyOf(fact, others) + versionOf(fact).replace(/^v(?=\d)/i, "").split(/[. -]/)[0];
	const [sharing, unpaired] = [gather(sides.flat().map((fact) => [line(fact), fact])), new Set(changes.dropped)];
	changes.added = changes.added.filter((fact) => {
		const pair = sharing.get(line(fact));
		return !(pair?.length === 2 && unpaired.delete(pair[0]) && changes.replaced.push([pair[0], fact]));
	});
	return { ...changes, dropped: [...unpaired] };
}
