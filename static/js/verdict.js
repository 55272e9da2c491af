// Whether a release supports the reader's system, by the rules of src/release/answer/verdict.rs and in the
// messages that src/release/words/answers.rs picks. The build has worked out each key's own standing.
"use strict";

/**
 * @typedef {{key?: Standing, otherName?: ?string, setting?: Standing, components: Standing[], machine?: Standing, worst: Standing}} Verdict
 *   `machine` is the worse of the key's standing and the setting's, and `worst` takes in the components too.
 */

/* exported relbookVerdict */
const relbookVerdict = (() => {
	const { element, say, pieces } = relbook;
	const { label, factsFor } = relbookSystem;

	/** @type {(system: System, reference: Reference, record: KeyRecord, release: Release) => Standing} */
	function standingOfSetting({ catalog: { standings }, setting }, reference, record, release) {
		const { spec, others } = reference;
		const filled = record.filledIn(spec, release);
		if (!filled || setting.some((value, at) => value && !filled[others[at]])) return standings["not recorded"];
		const facts = record.factsIn(spec, release);
		// A reader who names only a kind can take the best of its versions.
		const listed = factsFor(reference, facts, setting).map(({ standing }) => standing);
		const [best] = listed.sort((a, b) => a.gravity - b.gravity || (a.name < b.name ? -1 : 1));
		// A row for `Comet` with no version does not say which versions are meant.
		const isOpen = factsFor(reference, facts, setting.slice(0, 1)).some((fact) => fact.standing.isSupported && !label(fact.setting.slice(1)));
		return best ?? standings[isOpen ? "not listed" : spec.absence];
	}

	/** @param {(Standing | undefined)[]} standings */
	const worstOf = (standings) => standings.filter((one) => one !== undefined).sort((a, b) => a.gravity - b.gravity).at(-1);

	/** @type {(system: System, release: Release) => Verdict} */
	function of(system, release) {
		const { catalog: { standings }, settingsIn, record } = system;
		const { standing: key, otherName } = record?.keyIn(release) ?? {};
		const setting = record && settingsIn && key?.isSupported && system.setting.length ? standingOfSetting(system, settingsIn, record, release) : undefined;
		// A component that only changelog entries name has no record.
		const components = system.usedRecords.map((own) => own?.keyIn(release).standing ?? standings["not listed"]);
		const machine = worstOf([key, setting]);
		return { key, otherName, setting, components, machine, worst: worstOf([...components, machine]) ?? standings["not recorded"] };
	}

	/**
	 * The key with its setting, or else the components.
	 * @param {System} system
	 */
	const nameOf = ({ key, setting, used }) => (setting.length ? say("key-with-setting", { key, setting: label(setting) }) : key || relbookNaming.allOf(used));

	/**
	 * The verdict in words. Its first sentence stands out.
	 * @param {System} system
	 * @param {Verdict} verdict
	 * @param {Release} release
	 * @param {boolean} wasSupported Whether the reader upgrades from a release that supports the system.
	 */
	function inWords(system, { key, otherName, setting, components, machine }, release, wasSupported = false) {
		const { product } = system.catalog;
		/** @type {(id: string, name: string, standing: Standing, was?: boolean) => (Node | string)[]} */
		const sentence = (id, name, { variants, label: status }, was = false) =>
			pieces(id, { system: name, standing: variants[Number(was)], status, product, version: relbookViews.link(release.version, release.url) });
		const said = machine ? [sentence("verdict", setting ? nameOf(system) : system.key, machine, wasSupported)] : [];
		if (key && key !== machine) said.push(sentence("verdict-of-part", system.key, key));
		else if (setting?.gravity && setting !== machine) said.push(sentence("verdict-of-part", label(system.setting), setting));
		if (otherName) said.push(pieces("verdict-other-name", { name: otherName, product, version: release.version }));
		said.push(...components.flatMap((own, at) => (own.gravity || !machine ? [sentence("verdict", system.used[at], own)] : [])));
		return said.flatMap((one, at) => (at ? [" ", ...one] : element("strong", {}, one)));
	}

	/**
	 * The class of the box that shows it.
	 * @param {Verdict} verdict
	 */
	const tone = ({ worst: { name, isSupported } }) => (isSupported ? name : isSupported === null ? "not-recorded" : "not-supported");

	/**
	 * Which release to take, and the first and the last that support the system.
	 * @param {System} system
	 * @param {(release: Release) => Choice} choiceFor What a link to a release changes in the address.
	 */
	function acrossReleases(system, choiceFor) {
		const { releases, product, latest } = system.catalog;
		const standings = new Map(releases.map((one) => [one, of(system, one).worst]));
		/** @param {Release} one */
		const answer = (one) => standings.get(one)?.isSupported;
		/** @param {Release} one */
		const isRecorded = (one) => standings.get(one)?.name !== "not recorded";
		/** @param {Release} one */
		const link = (one) => element("a", { href: relbookViews.addressWith(choiceFor(one)).href }, one.version);

		const regular = releases.filter(relbookReleases.isRegular);
		const found = regular.findIndex(answer);
		const values = { system: nameOf(system), is_certain: (found < 0 ? regular : regular.slice(0, found)).every((one) => answer(one) === false) };
		const newest = found < 0 ? pieces("no-newest-release", values) : pieces("newest-release", { ...values, product, version: link(regular[found]) });

		// The releases are highest first.
		const [last, first] = [releases.findIndex(answer), releases.findLastIndex(answer)];
		if (last < 0) return { newest, stay: [] };
		const earlier = releases.slice(first + 1);
		const isStartKnown = earlier.every(isRecorded) || earlier.some((one) => one.version === releases[first].previous && isRecorded(one));
		const isCurrent = last <= releases.findIndex(({ version }) => version === latest);
		const span = first === last ? "once" : isCurrent ? "still" : "ended";
		const stay = pieces(isStartKnown ? "stay-listed" : "stay-recorded", { span, first: link(releases[first]), last: link(releases[last]) });
		if (releases.slice(last, first).some((one) => isRecorded(one) && !answer(one))) stay.push(" ", say("matrix-interrupted"));
		if (!isStartKnown) stay.push(" ", say("stay-in-doubt", { lacking: "earlier" }));
		return { newest, stay };
	}

	return { of, nameOf, inWords, tone, acrossReleases };
})();
