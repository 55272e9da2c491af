// What there is to say of a dataset's changes, by the rules of src/release/compare/statements.rs and subjects.rs.
"use strict";

/**
 * @typedef {{kind: "added" | "replaced" | "changed" | "dropped", id: string, values?: MessageValues}} Change
 *   `id` is its message, which takes the `values`.
 * @typedef {Change & {things?: Naming, scope?: Naming, on?: Naming}} Statement
 *   It adds or drops the `things`, or changes the facts in `scope`, `on` some subjects.
 */

/* exported relbookStatements */
/**
 * @param {DatasetDiff} diff
 * @param {DatasetDiff | undefined} subjects The diff of what the subject column (the GPU) refers to.
 * @param {(fact: Fact) => boolean} isWanted
 * @returns {Statement[]}
 */
function relbookStatements(diff, subjects, isWanted) {
	const MOST_BESIDE_SUBJECTS = 3;
	const { say } = relbook;
	const { MOST_NAMES, joinSharing, foldWordings, withStatus, nameTable, countOfKeys, universe } = relbookNaming;
	const { nameIn } = relbookReleases;
	const { spec } = diff.after;
	const version = relbookReleases.versionColumn(spec);
	const otherKeys = spec.key.filter((at) => at !== spec.subject);

	/** @param {Fact} fact */
	const subjectKey = (fact) => nameIn(fact, subjects?.after.spec.key[0]);
	const renamed = new Map(subjects?.changed.map(([old, fact]) => [subjectKey(old), subjectKey(fact)]));
	/** @param {Fact} fact A fact's subject, under the name that the later release has for it. */
	const subjectOf = (fact) => renamed.get(nameIn(fact, spec.subject)) ?? nameIn(fact, spec.subject);
	const supported = subjects?.after.facts.filter(({ isSupported }) => isSupported) ?? [];
	const newcomers = new Set(subjects?.gained.map(subjectKey));
	const staying = new Set(["", ...supported.map(subjectKey).filter((name) => !newcomers.has(name))]);
	const bySubject = Map.groupBy(diff.after.facts.filter(({ isSupported }) => isSupported), (fact) => nameIn(fact, spec.subject));

	/** @param {Fact} fact */
	const phrase = (fact) => withStatus(fact.phrase, fact.standing);
	/** @type {(fact: Fact, columns: number[]) => string} */
	const words = (fact, columns) => columns.map((at) => nameIn(fact, at)).filter(Boolean).join(" ");
	/** @param {Fact} fact */
	const ranged = (fact) => relbookReleases.rangedValue(spec, fact);
	/** @type {(column: number, names: string[]) => string} */
	const list = (column, names) => joinSharing(spec.ranges.includes(column) ? relbookVersions.fold(names) : names) || say("no-value");

	/**
	 * Adds on which subjects `facts` hold. A group is named only if what is said holds for its new members too.
	 * @type {(statement: Statement, facts: Fact[]) => Statement}
	 */
	function onSubjects(statement, facts) {
		const [picked, { kind, id }] = [facts.map(subjectOf).filter(Boolean), statement];
		const isDenial = kind === "dropped" || id === "minimum-exception";
		if (!subjects || !picked.length) return statement;
		/** @param {Fact} fact */
		const gist = (fact) => (isDenial ? fact.phrase : kind !== "changed" ? phrase(fact)
			: JSON.stringify([fact.cells.filter((_, at) => at !== spec.subject), fact.standing.name]));
		/** @param {string} name */
		const holdsFor = (name) => {
			const own = newcomers.has(name) && new Set(bySubject.get(name)?.map(gist));
			return own && facts.every((fact) => own.has(gist(fact)) !== isDenial);
		};
		return { ...statement, on: universe(subjects.after, supported.filter((fact) => !holdsFor(subjectKey(fact)))).name(picked) };
	}

	/**
	 * The facts under each of the equal values. If `partsByScope`, one without a subject is kept apart, as it holds on none.
	 * @type {<T>(pairs: [T, Fact][], partsByScope?: boolean) => [T, Fact[]][]}
	 */
	const alike = (pairs, partsByScope = true) => [...Map.groupBy(pairs, ([value, fact]) => JSON.stringify([value, partsByScope && !subjectOf(fact)])).values()]
		.map((group) => [group[0][0], group.map(([, fact]) => fact)]);

	/**
	 * Additions or drops. Those for the same subjects share a statement.
	 * @type {(kind: "added" | "dropped", facts: Fact[]) => Statement[]}
	 */
	function arrivals(kind, facts) {
		const [id, side] = kind === "added" ? ["support-added", diff.after] : ["support-dropped", diff.before];
		/** @param {Fact} fact */
		const word = (fact) => (kind === "added" ? phrase(fact) : fact.phrase);
		if (spec.key.length === 1 && !subjects && !spec.ranges.length && facts.length > MOST_NAMES) {
			const { text } = universe(side, side.facts.filter(({ isSupported }) => isSupported)).count(facts.map((fact) => nameIn(fact, spec.key[0])));
			const table = nameTable(spec, facts, [...spec.key, ...spec.group]);
			table.rows.forEach((row, at) => (row[0] = word(facts[at])));
			return [{ kind, id, things: { text, table } }];
		}
		const shared = Map.groupBy(alike(facts.map((fact) => [word(fact), fact])), ([, own]) => JSON.stringify([...new Set(own.map(subjectOf))].sort()));
		return [...shared.values()].map((all) => {
			const text = joinSharing(foldWordings(all.map(([wording, [first]]) => [wording, ranged(first)])));
			return onSubjects({ kind, id, things: { text } }, all.flatMap(([, own]) => own));
		});
	}

	/** @type {(old: Fact, fact: Fact) => Change} */
	function movedMinimum(old, fact) {
		const { covers, minimum } = relbookVersions;
		const [from, to] = [old, fact].map((one) => nameIn(one, version));
		const name = words(fact, otherKeys.filter((at) => at !== version));
		const bound = old.standing === fact.standing ? minimum(to) : say("fact-with-status", { fact: minimum(to), status: fact.standing.label });
		return { kind: "changed", id: covers(from, to) ? "minimum-raised" : "minimum-lowered", values: { is_named: name !== "", name, old: minimum(from), new: bound } };
	}

	/** @type {(column: number, old: string[], now: string[]) => Change} */
	function changedValue(column, old, now) {
		const [lost, gained] = [[old, now], [now, old]].map(([here, there]) =>
			here.filter((name) => !there.some((other) => diff.identity(column, other) === diff.identity(column, name))));
		const id = lost.length === old.length ? "value-changed" : !gained.length ? "value-lost" : lost.length ? "value-gained-and-lost" : "value-gained";
		return { kind: "changed", id, values: { heading: spec.columns[column].heading, old: list(column, lost), new: list(column, gained) } };
	}

	/**
	 * Which facts a change holds for. They are named only if each holds on all of the subjects.
	 * @type {(facts: Fact[]) => Naming | undefined}
	 */
	function scope(facts) {
		const named = [...new Map(facts.map((fact) => [words(fact, otherKeys), ranged(fact)]))];
		const [folded, most] = [foldWordings(named), spec.subject === null ? MOST_NAMES : MOST_BESIDE_SUBJECTS];
		if (!named.some(([text]) => text)) return undefined;
		if (folded.length <= most && named.length * new Set(facts.map(subjectOf)).size === facts.length) return { text: joinSharing(folded) };
		const text = spec.key.length === 1 ? countOfKeys(spec, facts.length) : say("count-of-facts", { count: facts.length });
		return { text, table: nameTable(spec, facts, spec.key) };
	}

	/**
	 * One statement for each rename, and for each column, old value and new value.
	 * @type {(changed: Fact[][]) => Statement[]}
	 */
	function changedValues(changed) {
		/** @type {Statement[]} */
		const renames = [];
		/** @type {[Change, Fact][]} */
		const changes = [];
		for (const [old, fact] of changed) {
			for (const at of diff.changedColumns(old, fact)) {
				const values = { old: nameIn(old, at), new: nameIn(fact, at) };
				const isDeclared = spec.renames.some((one) => one.release === diff.after.version && one.new === values.new);
				const id = !isDeclared && relbookRenames.areAlike(values.old, values.new) ? "key-respelled" : "key-renamed";
				if (spec.key.includes(at)) renames.push({ kind: "changed", id, values });
				else changes.push([changedValue(at, old.cells[at], fact.cells[at]), fact]);
			}
			const values = { old: old.standing.label, new: fact.standing.label };
			if (old.standing !== fact.standing) changes.push([{ kind: "changed", id: "status-changed", values }, fact]);
		}
		return [...renames, ...alike(changes, false).map(([change, facts]) => onSubjects({ ...change, scope: scope(facts) }, facts))];
	}

	const changes = relbookChanges(diff, (fact) => isWanted(fact) && (!subjects || staying.has(subjectOf(fact))));
	/** @type {[Change, Fact][]} */
	const ofVersions = changes.replaced.map(([old, fact]) => [{ kind: "replaced", id: "version-replaced", values: { new: phrase(fact), old: nameIn(old, version) } }, fact]);
	for (const [old, fact] of changes.movedMinimums) ofVersions.push([movedMinimum(old, fact), fact]);
	for (const { old, kept } of changes.narrowed) ofVersions.push([{ kind: "changed", id: "minimum-narrowed", values: { old: old.phrase, versions: list(version, kept) } }, old]);
	for (const fact of changes.excepted) ofVersions.push([{ kind: "changed", id: "minimum-exception", values: { fact: fact.phrase } }, fact]);
	return [
		...arrivals("added", changes.added),
		...alike(ofVersions).map(([change, facts]) => onSubjects(change, facts)),
		...changedValues(changes.changed),
		...arrivals("dropped", changes.dropped),
	];
}
