// The fields in which readers say what their system is.
"use strict";

/* exported relbookSystemFields */
const relbookSystemFields = (() => {
	const { element, say } = relbook;
	const { field } = relbookViews;
	const { nameIn } = relbookReleases;
	const { label } = relbookSystem;
	let lists = 0;

	/**
	 * A text field that offers the keys of `spec`, found by any of their columns.
	 * @param {DatasetSpec} spec
	 * @param {(key: string) => void} choose
	 * @param {string} [anyLabel] If the field may be left empty, the option for that.
	 */
	function keyField(spec, choose, anyLabel) {
		const { loose } = relbookChoice;
		const input = element("input", { placeholder: anyLabel ?? say("field-hint") });
		const listbox = relbookListbox(input, `relbook-keys-${lists++}`, spec.title);
		/** @type {Map<string, Fact>} What the releases seen so far say of each key. */
		const known = new Map();
		let [chosen, isTyping] = ["", false];

		/** @type {(key: string, ...content: (Node | string)[]) => HTMLElement} */
		const option = (key, ...content) => Object.assign(element("div", {}, content), {
			onclick() {
				isTyping = false;
				choose(key);
			},
		});

		/** @param {string} typed */
		function offer(typed) {
			const words = typed.split(/\s+/).map(loose);
			const matches = spec.keys.filter((key) => {
				const texts = [key, ...(known.get(key)?.cells.flat() ?? [])].map(loose);
				return words.every((word) => texts.some((text) => text.includes(word)));
			});
			// A key that ends with what was typed, then one that holds it, then the rest of its group.
			/** @param {string} key */
			const closeness = (key) => Number(loose(key).endsWith(words.join(""))) + Number(words.every((word) => loose(key).includes(word)));
			const options = matches.sort((a, b) => closeness(b) - closeness(a)).map((key) => {
				const groups = spec.group.flatMap((at) => known.get(key)?.cells[at] ?? []);
				return option(key, element("b", {}, key), element("small", {}, groups.join(" · ")));
			});
			if (anyLabel && !typed.trim()) options.unshift(option("", anyLabel));
			listbox.show(options.length ? options : [element("div", { "aria-disabled": "true" }, say("script-no-match", { typed }))]);
		}

		function close() {
			isTyping = false;
			if (!chosen && !anyLabel) return;
			input.value = chosen;
			listbox.show([]);
		}

		function browse() {
			if (!listbox.list.hidden) return;
			input.select();
			offer("");
		}

		input.oninput = () => {
			isTyping = true;
			offer(input.value);
		};
		input.onclick = browse;
		input.onblur = () => {
			const isCleared = anyLabel && chosen && !input.value.trim();
			close();
			if (isCleared) choose("");
		};
		input.onkeydown = ({ key }) => (key === "Escape" ? close() : key === "ArrowDown" ? browse() : undefined);

		/** @type {(system: System, sides: Map<string, Dataset>[]) => void} */
		function show({ key, parameters }, sides) {
			const typed = new URLSearchParams(location.search).get(parameters.key ?? "") ?? "";
			for (const fact of sides.flatMap((side) => side.get(spec.name)?.facts ?? [])) known.set(nameIn(fact, spec.key[0]), fact);
			chosen = key;
			// An answer may arrive while the reader types.
			if (isTyping) return offer(input.value);
			input.value = key || typed;
			if (key || anyLabel) listbox.show([]);
			else offer(typed);
		}

		return { nodes: [field(spec.columns[spec.key[0]].heading, input), listbox.list], show };
	}

	/**
	 * A list of the settings that the chosen key has had, grouped by their first part.
	 * @type {(reference: Reference, choose: (value: string) => void) => {nodes: Node[], show: (system: System, among: Release[]) => void}}
	 */
	function settingField({ spec, others }, choose) {
		const select = element("select");
		select.onchange = () => choose(select.value);
		const order = new Intl.Collator("en", { numeric: true }).compare;
		/** @type {(value: string, text?: string) => HTMLElement} */
		const option = (value, text = value) => element("option", { value }, text);
		return {
			nodes: [field(spec.columns[others[0]].heading, select)],
			show({ record, setting }, among) {
				const facts = among.flatMap((release) => record?.factsIn(spec, release) ?? []).filter((fact) => fact.standing.isSupported && label(fact.setting));
				const [kinds, value] = [Map.groupBy(facts, (fact) => fact.setting[0]), label(setting)];
				select.replaceChildren(option("", say("field-any")), ...[...kinds].flatMap(([kind, alike]) => {
					const labels = [...new Set(alike.map((fact) => label(fact.setting)))];
					const own = labels.filter((text) => text !== kind).sort((a, b) => order(b, a)).map((text) => option(text));
					if (!kind) return own;
					return own.length ? element("optgroup", { label: kind }, option(kind, say("field-any-of-kind", { kind })), own) : option(kind);
				}));
				if (![...select.options].some((one) => one.value === value)) select.append(option(value));
				select.value = value;
				select.disabled = !record;
			},
		};
	}

	/** @type {(spec: DatasetSpec, names: string[], choose: (used: string[]) => void) => {nodes: Node[], show: (system: System) => void}} */
	function componentsField(spec, names, choose) {
		// Of spellings that differ only in case, the newest comes first.
		const newest = [...Map.groupBy(names.map(spec.newestName), (name) => name.toLowerCase()).values()].map(([name]) => name);
		const boxes = newest.sort(new Intl.Collator("en").compare).map((value) => element("input", { type: "checkbox", value }));
		const title = element("summary");
		const details = element("details", { class: "relbook-components" }, title, element("div", {}, boxes.map((box) => element("label", {}, box, box.value))));
		details.onchange = () => choose(boxes.filter(({ checked }) => checked).map(({ value }) => value));
		return {
			nodes: [details],
			show({ used }) {
				for (const box of boxes) box.checked = used.some((name) => relbookRenames.areOne(spec, name, box.value));
				title.replaceChildren(...relbook.pieces("field-components", { names: element("span", {}, relbookNaming.allOf(used) || say("field-all-components")) }));
			},
		};
	}

	/**
	 * Whether any release has listed the reader's setting for their key.
	 * @param {System} system
	 */
	const hasHadSetting = ({ catalog, settingsIn, record, setting }) => record && settingsIn && setting.length > 0
		&& catalog.releases.some((release) => relbookSystem.factsFor(settingsIn, record.factsIn(settingsIn.spec, release), setting).length);

	/**
	 * The fields for `shape`, and `show`, which sets them.
	 * @param {SystemShape} shape
	 * @param {(choice: Choice) => void} choose
	 * @param {string} [anyLabel] If the key may be left out, the option for that.
	 */
	return (shape, choose, anyLabel) => {
		const { subject, settingsIn, components, componentNames, parameters: { key = "", setting = "", components: used = "" } } = shape;
		/** @param {string} name Another key keeps the setting, unless it has never had that. */
		async function chooseKey(name) {
			const { searchParams } = relbookViews.addressWith({ [key]: name });
			const isKept = !searchParams.has(setting) || await relbookChoice.read(shape, searchParams).then(hasHadSetting, () => true);
			choose({ [key]: name, ...(!isKept && { [setting]: "" }) });
		}
		const keys = subject && keyField(subject, chooseKey, anyLabel);
		const settings = settingsIn && settingField(settingsIn, (value) => choose({ [setting]: value }));
		const boxes = components && componentNames.length > 1 ? componentsField(components, componentNames, (names) => choose({ [used]: names })) : undefined;
		return {
			nodes: [keys, settings, boxes].flatMap((one) => one?.nodes ?? []),
			/** @type {(system: System, sides: Map<string, Dataset>[], among: Release[]) => void} */
			show(system, sides, among) {
				keys?.show(system, sides);
				settings?.show(system, among);
				boxes?.show(system);
			},
		};
	};
})();
