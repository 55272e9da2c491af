// What a page lets its reader choose, and the system that its address names, as src/release/answer/choice.rs finds it.
"use strict";

/**
 * @typedef {{spec: DatasetSpec, column: number, others: number[]}} Reference
 *   A dataset whose key refers to the subject in `column`, and the rest of that key.
 * @typedef {{catalog: Catalog, subject?: DatasetSpec, references: Reference[], settingsIn?: Reference, components?: DatasetSpec,
 *   componentNames: string[], parameters: {key?: string, setting?: string, components?: string}}} SystemShape
 *   The dataset of settings is the first of the `references`. `parameters` are the names in the address.
 * @typedef {SystemShape & {key: string, record?: KeyRecord, setting: string[], kinds: string[], used: string[],
 *   usedRecords: (KeyRecord | undefined)[], unknown: string}} System
 *   `setting` is like `["Ubuntu", "24.04"]`, or only its kind, or empty. `kinds` are those that any release has, longest
 *   first. `used` are the chosen components. `unknown` is a value that no release lists.
 */

/* exported relbookChoice */
const relbookChoice = (() => {
	const { label } = relbookSystem;

	/** @type {(catalog: Catalog, subject: DatasetSpec) => Reference[]} */
	const referencesTo = ({ datasets }, subject) => datasets.flatMap((spec) => {
		const column = spec === subject ? undefined : spec.key.find((at) => spec.columns[at].references === subject.name);
		return column === undefined ? [] : { spec, column, others: spec.key.filter((at) => at !== column) };
	});

	/**
	 * Without a name, the subject is the dataset that most others refer to. The setting comes from the
	 * first that refers to it and should be complete, or else from the first that refers to it.
	 * @param {Catalog} catalog
	 * @param {{subject?: string, setting?: string, withEntries?: string[]}} names
	 *   A page that lets its reader choose components gives those that have entries.
	 * @returns {SystemShape}
	 */
	function shape(catalog, names) {
		const candidates = catalog.datasets.filter(({ name }) => name !== "components")
			.map((spec) => ({ spec, referring: referencesTo(catalog, spec) }))
			.filter(({ referring }) => referring.some(({ spec }) => !names.setting || spec.name === names.setting));
		const subject = catalog.datasets.find(({ name }) => name === names.subject)
			?? candidates.sort((a, b) => b.referring.length - a.referring.length).at(0)?.spec;
		const references = subject ? referencesTo(catalog, subject) : [];
		const fitting = references.filter(({ spec, others }) => others.length && (!names.setting || spec.name === names.setting));
		const settingsIn = fitting.find(({ spec, column }) => spec.complete.includes(column)) ?? fitting.at(0);
		references.sort((a, b) => Number(b === settingsIn) - Number(a === settingsIn));
		const components = catalog.datasets.find((spec) => names.withEntries && spec.name === "components" && spec !== subject);
		const componentNames = components ? [...new Set([...components.keys, ...(names.withEntries ?? [])])] : [];
		const key = subject?.columns[subject.key[0]].name;
		const own = settingsIn?.spec.columns[settingsIn.others[0]].name;
		const isTaken = [key, "from", "to", "release", "component"].includes(own);
		const parameters = { key, setting: own && isTaken ? `${settingsIn?.spec.name}-${own}` : own, components: components && (key === "component" ? "components" : "component") };
		return { catalog, subject, references, settingsIn, components, componentNames, parameters };
	}

	/**
	 * A name without what readers type in many ways: case, accents, spaces, punctuation and trade marks.
	 * What parts two numbers becomes a dot.
	 * @param {string} name
	 */
	const compact = (name) => name.replace(/[™℠]/g, "").normalize("NFKD").toLowerCase().replace(/\((?:tm|r)\)/g, "")
		.replace(/(?<=\d)[^\p{Alphabetic}\p{N}+#]+(?=\d)/gu, "\0").replace(/[^\p{Alphabetic}\p{N}+#\0]/gu, "").replaceAll("\0", ".");
	/** @param {string} name */
	const loose = (name) => compact(name).replaceAll(".", "");
	/** @param {string[]} names */
	const only = (names) => (names.length === 1 ? names[0] : undefined);

	/**
	 * The one of `names` that is `typed`, whatever its case and punctuation. `1.10` is not `11.0`.
	 * @type {(names: string[], typed: string) => string | undefined}
	 */
	const spelled = (names, typed) => names.find((name) => name === typed) ?? names.find((name) => compact(name) === compact(typed))
		?? only(names.filter((name) => loose(name) === compact(typed)));

	/** @type {(key: string, typed: string) => boolean} */
	const endsWithWords = (key, typed) => loose(typed) !== "" && [...key.matchAll(/ /g)].some(({ index }) => loose(key.slice(index)) === loose(typed));

	/**
	 * The key that `typed` spells, or else the only one whose last words it spells.
	 * @type {(keys: string[], typed: string) => string}
	 */
	const keyNamed = (keys, typed) => (typed && (spelled(keys, typed) ?? only(keys.filter((key) => endsWithWords(key, typed))))) ?? "";

	/**
	 * The setting that `typed` spells: a whole one, a kind, or any version of a kind that has a minimum.
	 * @type {(reference: Reference, known: string[][], typed: string) => string[]}
	 */
	function settingNamed({ spec, others }, known, typed) {
		const byLabel = Map.groupBy([...known.map((setting) => setting.slice(0, 1)), ...known], label);
		const found = spelled([...byLabel.keys()], typed);
		if (found) return byLabel.get(found)?.[0] ?? [];
		const bounds = known.filter((setting) => others.at(-1) === relbookReleases.versionColumn(spec) && relbookVersions.minimum(setting.at(-1) ?? ""));
		for (const start of bounds.map((setting) => setting.slice(0, -1))) {
			const cut = typed.split("").findIndex((_, at) => loose(typed.slice(0, at)) === loose(label(start)) && relbookVersions.isVersion(typed.slice(at)));
			if (cut >= 0) return [...start, typed.slice(cut)];
		}
		return [];
	}

	/**
	 * The system that an address names.
	 * @type {(shape: SystemShape, query: URLSearchParams) => Promise<System>}
	 */
	async function read(shape, query) {
		const { catalog, subject, settingsIn, components, componentNames, parameters } = shape;
		const [[typedKey = ""], [typedSetting = ""], typedComponents] = [parameters.key, parameters.setting, parameters.components]
			.map((name) => (name ? query.getAll(name).map((value) => value.trim()).filter(Boolean) : []));
		const key = keyNamed(subject?.keys ?? [], typedKey);
		const used = typedComponents.map((typed) => keyNamed(componentNames, typed)).filter(Boolean);
		const [record, ...usedRecords] = await Promise.all([
			relbookReleases.recordOf(catalog, subject, key), ...used.map((name) => relbookReleases.recordOf(catalog, components, name))]);
		const known = settingsIn && record ? record.settingsEver(settingsIn.spec).filter(label) : [];
		const setting = settingsIn && typedSetting ? settingNamed(settingsIn, known, typedSetting) : [];
		const kinds = [...new Set(known.map(([kind]) => kind))].sort((a, b) => b.length - a.length);
		const unknown = (key ? !setting.length && typedSetting : typedKey) || typedComponents.find((typed) => !keyNamed(componentNames, typed));
		return { ...shape, key, record, setting, kinds, used, usedRecords, unknown: unknown ?? "" };
	}

	/** @param {SystemShape} shape */
	const storageKey = ({ subject }) => `system-${relbook.root.pathname}-${subject?.name}`;

	/**
	 * Keeps the system for the site's other pages, which may let the reader choose more or less of it.
	 * @param {System} system
	 */
	function remember(system) {
		const { parameters, key, setting, used } = system;
		const parts = [[parameters.key, key], [parameters.setting, label(setting)], [parameters.components, used]].filter(([name]) => name);
		relbook.local.set(storageKey(system), { ...relbook.local.get(storageKey(system)), ...Object.fromEntries(parts) });
	}

	/**
	 * Puts the remembered system in the address, unless that names one.
	 * @param {SystemShape} shape
	 */
	function recall(shape) {
		const { subject, parameters } = shape;
		const names = Object.values(parameters).filter((name) => name !== undefined);
		const [stored, query] = [relbook.local.get(storageKey(shape)) ?? {}, new URLSearchParams(location.search)];
		const key = parameters.key && stored[parameters.key];
		if (names.some((name) => query.has(name)) || (key && !subject?.keys.includes(key))) return;
		history.replaceState(history.state, "", relbookViews.addressWith(Object.fromEntries(names.map((name) => [name, stored[name] ?? ""]))));
	}

	return { shape, loose, read, remember, recall };
})();
