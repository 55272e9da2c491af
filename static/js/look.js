// What one dataset lists for the reader's system, and how that changes between two releases, by the rules of
// src/release/answer/look.rs.
"use strict";

/** @typedef {Fact & {setting: string[]}} KeyFact A fact of the reader's key, with the rest of its own key. */

/* exported relbookLook */
/**
 * @param {System} system
 * @param {Reference} reference
 * @param {Dataset | undefined} before
 * @param {Dataset} after
 */
function relbookLook(system, reference, before, after) {
	const { nameIn } = relbookReleases;
	const { kindOf, factsFor } = relbookSystem;
	const { joinSharing } = relbookNaming;
	const { spec, column, others } = reference;
	const { catalog, settingsIn, setting } = system;
	const isOfSettings = reference === settingsIn;
	const own = setting.length ? [setting] : [];

	const systemColumn = relbookSystem.systemColumn(system, spec);
	// Without a column such as `os`, others may hold systems, as `host` and `guest` do. Few readers use such a
	// dataset, so none of its steps is certain.
	const hasKinds = settingsIn && relbookSystem.systemColumn(system, settingsIn.spec) >= 0;
	const otherSystemColumns = others.filter((at) => hasKinds && systemColumn < 0
		&& [before, after].some((side) => side?.facts.some((fact) => kindOf(system, nameIn(fact, at)))));

	const identity = relbookRenames.identity(catalog, spec);
	const [earlier, later] = [before, after].map((side) => {
		const name = side && (system.record?.keyIn(side).otherName ?? system.key);
		const facts = side?.facts.filter((fact) => nameIn(fact, column) === name) ?? [];
		return facts.map((fact) => ({ ...fact, setting: others.map((at) => identity(at, nameIn(fact, at))) }));
	});
	/** @param {KeyFact[]} facts */
	const supported = (facts) => facts.filter(({ isSupported }) => isSupported);

	/**
	 * Those of `facts` that are for one of `settings`; with none, for any.
	 * @type {(facts: KeyFact[], settings: string[][]) => KeyFact[]}
	 */
	function rows(facts, settings) {
		if (!settings.length) return facts;
		if (isOfSettings) return settings.flatMap((one) => factsFor(reference, facts, one));
		/** @param {string[]} systems */
		const isForThem = (systems) => settings.some((one) => relbookSystem.isFor(system, systems, one));
		if (systemColumn >= 0) return facts.filter(({ cells }) => isForThem(cells[systemColumn]));
		// A host such as a hypervisor, which no reader can choose, is nobody's system.
		const namesTheirs = (/** @type {string[]} */ names) => names.some((name) => kindOf(system, name)) && isForThem(names);
		return facts.filter(({ cells }) => !otherSystemColumns.length || otherSystemColumns.some((at) => namesTheirs(cells[at])));
	}

	/**
	 * `facts` in words. It says which system they are for, unless the reader has only one.
	 * @type {(facts: Fact[], settings: string[][], hasStatus: boolean) => string}
	 */
	function list(facts, settings, hasStatus) {
		const bySystem = Map.groupBy(facts, ({ cells, phrase }) => {
			const systems = cells[systemColumn]?.join(", ") ?? "";
			return settings.length === 1 || phrase.includes(systems) ? "" : systems;
		});
		return relbookNaming.allOf([...bySystem].map(([systems, alike]) => {
			const worded = new Map(alike.map((fact) => [hasStatus ? relbookNaming.withStatus(fact.phrase, fact.standing) : fact.phrase, relbookReleases.rangedValue(spec, fact)]));
			const text = joinSharing(relbookNaming.foldWordings([...worded]));
			return systems ? relbook.say("fact-for-system", { fact: text, system: systems }) : text;
		}));
	}

	/**
	 * Those of `facts` with the highest nearness. One that has 0 is never taken.
	 * @type {(facts: KeyFact[], nearness: (fact: KeyFact) => number) => KeyFact[]}
	 */
	function nearest(facts, nearness) {
		const highest = Math.max(1, ...facts.map(nearness));
		return facts.filter((fact) => nearness(fact) === highest);
	}

	/**
	 * For a reader whose setting is not listed: the step, and the settings that they may move to. For Ubuntu
	 * 24.04.4 that is another Ubuntu 24, or else any Ubuntu.
	 * @returns {{step: Step, targets: string[][]}}
	 */
	function move() {
		const listed = supported(later);
		const alike = factsFor(reference, listed, others.length > 1 ? setting.slice(0, 1) : []);
		const instead = alike.length ? list(alike, [], true) : joinSharing([...new Set(listed.map((fact) => nameIn(fact, others[0])))]);
		/** @param {string[]} one */
		const major = (one) => relbookVersions.firstPart(relbookSystem.label(one.slice(1)));
		const near = nearest(listed, (fact) => (fact.setting[0] === setting[0] ? 1 + Number(major(fact.setting) === major(setting)) : 0));
		return {
			step: { kind: "move", values: { setting: relbookSystem.label(setting), has_instead: listed.length > 0, instead } },
			targets: near.length ? near.map((fact) => fact.setting) : own,
		};
	}

	/**
	 * The one of the later `facts` that speaks for `old`, if it is still supported. A row for the reader's next
	 * system stands for one for their old, and a column that either release leaves empty says nothing.
	 * @type {(old: KeyFact, facts: KeyFact[]) => KeyFact | undefined}
	 */
	function successor(old, facts) {
		const ignored = setting.length && !isOfSettings ? systemColumn : -1;
		const compared = others.filter((at) => at !== ignored && before?.filled[at] && after.filled[at]);
		const version = compared.find((at) => at === relbookReleases.versionColumn(spec));
		const alike = facts.filter((fact) => others.every((at, place) => at === version || !compared.includes(at) || fact.setting[place] === old.setting[place]));
		const found = version === undefined ? supported(alike)[0] : relbookVersions.deciding(alike, (fact) => nameIn(fact, version), nameIn(old, version));
		return found?.isSupported ? found : undefined;
	}

	/**
	 * A step for each value that the `kept` facts no longer list. It names its facts, unless it holds for `all`.
	 * @type {(kept: KeyFact[][], all: number, targets: string[][]) => Step[]}
	 */
	function changes(kept, all, targets) {
		const changed = kept.flatMap(([old, fact]) => fact.cells.map((values, at) => ({ old, at, values })))
			.filter(({ old, at, values }) => !spec.key.includes(at) && values.length && old.cells[at].some((value) => !values.includes(value)));
		return [...Map.groupBy(changed, ({ old, at, values }) => JSON.stringify([at, old.cells[at], values])).values()].map((group) => {
			const [{ old, at, values }, facts] = [group[0], group.length === all ? "" : list(group.map((one) => one.old), targets, false)];
			return { kind: "change", values: { is_certain: !facts, heading: spec.columns[at].heading, old: joinSharing(old.cells[at]), new: joinSharing(values), facts } };
		});
	}

	/**
	 * The steps from what the earlier release lists for the reader's setting to what the later lists for `targets`.
	 * @type {(targets?: string[][]) => Step[]}
	 */
	function steps(targets = own) {
		const [old, candidates] = [supported(rows(earlier, own)), rows(later, targets)];
		const listed = supported(candidates);
		const isExpected = spec.complete.includes(column) || systemColumn >= 0;
		const isNeeded = isExpected || others.length === 1;
		// A reader who has named a whole setting has it already.
		const hasIt = isOfSettings && setting.length === others.length;
		if (!old.length && !listed.length) return isExpected ? [{ kind: "none-listed", values: { system: relbookVerdict.nameOf(system) } }] : [];
		if (!old.length) return isNeeded && !hasIt ? [{ kind: "needs", values: { facts: list(listed, targets, true) } }] : [];

		const pairs = old.map((fact) => [fact, hasIt ? listed[0] : successor(fact, candidates)].filter((one) => one !== undefined));
		const [gone, kept] = [pairs.filter((pair) => pair.length === 1).flat(), pairs.filter((pair) => pair.length === 2)];
		// A fact's replacements have its system where the reader has chosen none, and if possible its first other
		// value, such as the driver's name.
		const rest = others.filter((at) => at !== systemColumn);
		/** @param {Fact} fact */
		const groupOf = (fact) => [targets.length ? "" : nameIn(fact, systemColumn), rest.length > 1 ? nameIn(fact, rest[0]) : ""];
		const groups = [...Map.groupBy(gone, (fact) => JSON.stringify(groupOf(fact))).values()];
		const isFirm = !otherSystemColumns.length;
		/** @type {Step[]} */
		const replacements = groups.map((dropped) => {
			const [oldSystem, oldName] = groupOf(dropped[0]);
			const instead = nearest(listed, (fact) => {
				const [ownSystem, name] = groupOf(fact);
				const isAlike = kindOf(system, ownSystem) && kindOf(system, ownSystem) === kindOf(system, oldSystem);
				const isSame = ownSystem === oldSystem || relbookSystem.versionsMeet(ownSystem, oldSystem);
				return isSame || isAlike ? 1 + 2 * Number(isSame) + Number(name === oldName) : 0;
			});
			const values = { count: new Set(dropped.map(({ phrase }) => phrase)).size, dropped: list(dropped, own, false), instead: list(instead, targets, true) };
			const isCertain = isFirm && isNeeded && !kept.length && groups.length === 1;
			return { kind: "replace", id: instead.length ? "step-replace" : "step-drop", values: { ...values, is_certain: isCertain } };
		});
		return [...replacements, ...changes(kept, isFirm ? old.length : 0, targets)];
	}

	return { move, steps };
}
