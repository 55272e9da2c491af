// Names a set of keys in few words, as src/release/compare/naming.rs, lists.rs and words/naming.rs do.
"use strict";

/** @typedef {{headings: string[], rows: string[][]}} NameTable */
/** @typedef {{text: string, table?: NameTable}} Naming `table` is what a count in `text` stands for. */

/* exported relbookNaming */
const relbookNaming = (() => {
	const { say } = relbook;
	const MOST_NAMES = 8;

	/** @type {(id: string) => (items: string[]) => string} */
	const listWith = (id) => (items) => {
		const commas = { has_commas: items.length > 2 && items.some((item) => item.includes(", ")) };
		return items.length > 1 ? say(id, { ...commas, others: items.slice(0, -1).join(say("list-separator", commas)), last: items.at(-1) }) : items.join();
	};
	const [allOf, anyOf] = [listWith("list-and"), listWith("list-or")];

	/** @type {(fact: string, standing: Standing) => string} Plain support goes without saying. */
	const withStatus = (fact, { name, label }) => (name === "supported" ? fact : say("fact-with-status", { fact, status: label }));

	/**
	 * The words of a name before its first with a digit. Of a name without digits it is all but the
	 * last word, if that leaves two.
	 * @param {string} name
	 */
	function stem(name) {
		const start = name.replace(/\d.*/s, "");
		const words = start.slice(0, Math.max(start.lastIndexOf(" "), 0));
		return /[(,]/.test(words) || (start === name && !words.includes(" ")) ? "" : words;
	}

	/**
	 * The words after a name's version, if they start with a lower-case word: ` for Linux`.
	 * @param {string} name
	 */
	const tail = (name) => (stem(name) && /^[^ ]*( +[a-z].*)$/s.exec(name.slice(stem(name).length + 1))?.[1]) || "";

	/**
	 * Joins names as `amdgpu 31.40.1, 31.40.0 and 31.30.0`, or `Tool 2 and 3 for Linux`.
	 * @param {string[]} names
	 */
	function joinSharing(names) {
		/** @type {{end: string, short: string[]}[]} */
		const runs = [];
		names.forEach((name, at) => {
			const [start, end] = [stem(name), tail(name)];
			const continues = at && start && start === stem(names[at - 1]) && end === tail(names[at - 1]);
			if (!continues) runs.push({ end, short: [] });
			runs.at(-1)?.short.push(name.slice(continues ? start.length + 1 : 0, name.length - end.length));
		});
		return allOf(runs.flatMap(({ end, short }) => (end ? allOf(short) + end : short)));
	}

	/**
	 * Folds the wordings that differ only in a run of versions.
	 * @param {[string, string][]} worded Each with its version, which is empty outside a column of ranges.
	 */
	function foldWordings(worded) {
		const frames = Map.groupBy(worded, ([wording, version]) => {
			const alone = new RegExp(`(?<![\\p{L}\\p{N}.])${version.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}.])`, "u");
			const at = version ? wording.search(alone) : -1;
			return JSON.stringify(at < 0 ? [wording] : [wording.slice(0, at), wording.slice(at + version.length)]);
		});
		return [...frames].flatMap(([frame, alike]) => relbookVersions.fold(alike.map(([, version]) => version)).map((run) => JSON.parse(frame).join(run)));
	}

	/**
	 * `facts` in those of `columns` that any of them fills.
	 * @type {(spec: DatasetSpec, facts: Fact[], columns: number[]) => NameTable}
	 */
	function nameTable(spec, facts, columns) {
		const filled = columns.filter((at) => facts.some(({ cells }) => cells[at].length));
		return { headings: filled.map((at) => spec.columns[at].heading), rows: facts.map(({ cells }) => filled.map((at) => cells[at].join(", "))) };
	}

	/**
	 * `12 of 40 devices`. `Devices` loses its capital inside a sentence, and `GPUs` does not.
	 * @type {(spec: DatasetSpec, shares: string | number) => string}
	 */
	const countOfKeys = ({ title }, shares) =>
		say("count-of-keys", { shares, title, noun: title.replace(/^[^ ]+/, (word) => (/.\p{Uppercase}/u.test(word) ? word : word.toLowerCase())) });

	/**
	 * @param {Dataset} dataset
	 * @param {Fact[]} facts Those among which others are picked out.
	 */
	function universe({ spec, facts: everyFact }, facts) {
		/** @param {Fact} fact */
		const keyOf = (fact) => relbookReleases.nameIn(fact, spec.key[0]);
		const places = new Map(everyFact.map((fact, at) => [keyOf(fact), at]));
		const groups = spec.group.map((at) => [...new Set(facts.flatMap(({ cells }) => cells[at]))]
			.map((group) => ({ group, members: facts.filter(({ cells }) => cells[at].includes(group)).map(keyOf) })));
		/** @param {string[]} picked */
		const inOrder = (picked) => [...new Set(picked)].sort((a, b) => (places.get(a) ?? -1) - (places.get(b) ?? -1));
		/** @type {(part: number, whole: number, group?: string) => string} */
		const share = (part, whole, group) => say(group ? "share-of-group" : "share", { part, whole, group, size: part < whole ? "some" : whole === 1 ? "single" : "all" });

		/** @type {(picked: string[]) => Naming} */
		function count(picked) {
			const [names, uncounted] = [inOrder(picked), new Set(picked)];
			let parts = (groups[0] ?? []).flatMap(({ group, members }) => {
				const part = members.filter((member) => uncounted.delete(member)).length;
				return part ? share(part, members.length, group) : [];
			});
			if (!parts.length || parts.length > MOST_NAMES) parts = [share(names.length, Math.max(facts.length, names.length))];
			else if (uncounted.size) parts.push(say("share-of-others", { part: uncounted.size }));
			const counted = names.flatMap((key) => everyFact[places.get(key) ?? -1] ?? []);
			return { text: countOfKeys(spec, allOf(parts)), table: nameTable(spec, counted, [...new Set([...spec.key, ...spec.group])]) };
		}

		/**
		 * Names a group instead of its members where all of them are picked.
		 * @type {(picked: string[]) => Naming}
		 */
		function name(picked) {
			const [set, namedAs] = [new Set(picked), new Map()];
			for (const { group, members } of groups.flat()) {
				const unnamed = members.filter((member) => !namedAs.has(member));
				if (unnamed.length < 2 || !members.every((member) => set.has(member))) continue;
				for (const member of unnamed) namedAs.set(member, group);
			}
			const names = [...new Set(inOrder(picked).map((key) => namedAs.get(key) ?? key))];
			return names.length > MOST_NAMES ? count(picked) : { text: joinSharing(names) };
		}

		return { name, count };
	}

	return { MOST_NAMES, allOf, anyOf, joinSharing, foldWordings, withStatus, nameTable, countOfKeys, universe };
})();
