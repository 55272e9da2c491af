// {compare}: the upgrade guide from one release to another.
"use strict";

(() => {
	const { element } = relbook;
	const { html, link, summary, table, dropdown, notice, field, verdict } = relbookViews;
	const { nameIn, lineage } = relbookReleases;
	const { gather } = relbookNaming;

	/** @type {(name: string, title: string, body: Node[], otherwise?: string) => Node[]} */
	const section = (name, title, body, otherwise) => (body.length || otherwise
		? [element("section", { "data-part": name }, element("h2", {}, title), body.length ? body : summary(otherwise ?? ""))]
		: []);

	/** @param {Sentence[]} sentences */
	function sentenceList(sentences) {
		const dropsFirst = sentences.toSorted((a, b) => Number(b.kind === "dropped") - Number(a.kind === "dropped"));
		return element("ul", { class: "sentences" }, dropsFirst.map(({ kind, text, names }) =>
			element("li", { class: kind }, text, names.length > 0
				&& element("details", { class: "names" }, element("summary", {}, `Show all ${names.length}`), names.join(", ")))));
	}

	/** @param {DatasetDiff} diff */
	function componentTable({ after: { spec }, added, changed, removed }) {
		const version = relbookReleases.versionColumn(spec);
		/** @type {[Fact | null, Fact | null][]} */
		const pairs = changed.filter(([old, fact]) => nameIn(old, version) !== nameIn(fact, version));
		for (const fact of added) pairs.push([null, fact]);
		for (const fact of removed) pairs.push([fact, null]);
		const rows = pairs.map(([old, fact]) => {
			const name = nameIn(/** @type {Fact} */ (fact ?? old), spec.key[0]);
			return [[link(name, spec.pages[name])], [old ? nameIn(old, version) : "not included"], [fact ? nameIn(fact, version) : "dropped"]];
		});
		return rows.length ? table(["Component", "From", "To"], rows) : summary("No version changes.");
	}

	/** @type {(catalog: Catalog, from: Release, to: Release) => Promise<Node[]>} */
	async function dataChanges(catalog, from, to) {
		const sides = await Promise.all([from, to].map((release) => relbookReleases.datasets(catalog, release)));
		const diffs = new Map(catalog.datasets.map(({ name }) => {
			const [before, after] = sides.map((side) => side.get(name));
			return [name, before && after && relbookDiff(before, after)];
		}));
		/** @type {(spec: DatasetSpec) => Node} */
		const tell = ({ name, columns, subject }) => {
			const diff = diffs.get(name);
			const lacking = [from, to].filter((_, at) => !sides[at].has(name)).map(({ version }) => version);
			if (!diff) return summary(`Not recorded for ${lacking.join(" or ")}.`);
			if (name === "components") return componentTable(diff);
			const subjects = diffs.get(columns[subject ?? -1]?.references ?? "");
			const sentences = relbookSentences(diff, subjects, `${catalog.product} ${to.version}`);
			return sentences.length ? sentenceList(sentences) : summary("No changes.");
		};
		const support = catalog.datasets.filter(({ name }) => name !== "components")
			.map((spec) => element("div", { "data-dataset": spec.name }, element("h3", {}, spec.title), tell(spec)));
		const components = catalog.datasets.filter(({ name }) => name === "components").map(tell);
		return [...section("support", "Support", support), ...section("components", "Component versions", components)];
	}

	/** @type {(catalog: Catalog, releases: Release[]) => Promise<Node[]>} */
	async function entries({ product }, releases) {
		const loaded = await Promise.all(releases.map(relbookReleases.entries));
		const byComponent = gather(loaded.flatMap((sections, at) =>
			sections.map(({ component, categories }) => [component ?? product, { categories, release: releases[at] }])));
		return [...byComponent].map(([component, sections]) => dropdown([component], sections.flatMap(({ categories, release }) =>
			categories.flatMap(({ heading, html: markup }) => [
				element("p", { class: "rubric" }, `${heading} · `, link(`${product} ${release.version}`, release.url)),
				html(markup),
			]))));
	}

	/** @type {(catalog: Catalog, from: Release, to: Release) => Promise<Node[]>} */
	async function guide(catalog, from, to) {
		const [before, after] = [lineage(catalog, from), lineage(catalog, to)];
		const [isUpgrade, isDowngrade] = [after.includes(from), before.includes(to)];
		const between = isUpgrade ? after.slice(0, after.indexOf(from)) : isDowngrade ? before.slice(0, before.indexOf(to)) : [];
		const [data, entered] = await Promise.all([dataChanges(catalog, from, to), entries(catalog, between)]);
		/** @type {(here: string[], there?: string[]) => Notice[]} */
		const onlyIn = (here, there = []) => catalog.notices.filter(({ id }) => here.includes(id) && !there.includes(id));
		const breaking = onlyIn(after.flatMap((one) => one.breaking), before.flatMap((one) => one.breaking));
		const span = `${between.length} release${between.length === 1 ? "" : "s"}`;
		const relation = isUpgrade ? `This upgrade spans ${span}.`
			: isDowngrade ? `This goes back by ${span}.`
				: "Neither release descends from the other, so their data is compared and no entries are listed.";
		return [
			verdict(isUpgrade ? "" : "older", `From ${catalog.product} ${from.version} to ${to.version}.`, ` ${relation}`),
			...section("breaking", "Breaking changes", breaking.map((one) => notice(one, { ended: true, open: true })), "None."),
			...data,
			...section("entries", isUpgrade ? "Changes by component" : "Changes that are undone", entered),
			...section("resolved", isUpgrade ? "Resolved issues" : `Issues that ${to.version} does not have`,
				onlyIn(from.known, to.known).map((one) => notice(one, { ended: isUpgrade })), "None."),
			...section("open", `Issues open in ${to.version}`,
				onlyIn(to.known).map((one) => notice(one, { badge: !from.known.includes(one.id) && "new" })), "None."),
			...section("upcoming", "Upcoming breaking changes", onlyIn(to.upcoming).map((one) => notice(one))),
		];
	}

	/** @type {(container: HTMLElement, catalog: Catalog) => void} */
	function start(container, catalog) {
		const { releases } = catalog;
		/** @param {string | undefined | null} name */
		const named = (name) => releases.find(({ version }) => version === name);
		const selects = [relbookViews.releaseSelect(catalog), relbookViews.releaseSelect(catalog)];
		const { answer, choose } = relbookViews.answerQuery(async (query) => {
			const later = query.get("to") ?? container.dataset.release ?? "";
			const next = releases.findIndex(({ version }) => version === later) + 1;
			const earlier = query.get("from") ?? named(later)?.previous ?? (releases[next] ?? releases[0]).version;
			[selects[0].value, selects[1].value] = [earlier, later];
			const [from, to] = [named(earlier), named(later)];
			if (!from || !to) return [verdict("not-recorded", `There is no release ${from ? later : earlier}.`)];
			return from === to ? [verdict("not-recorded", "Choose two different releases.")] : guide(catalog, from, to);
		});
		const swap = element("button", { type: "button" }, "Swap");
		swap.onclick = () => choose({ from: selects[1].value, to: selects[0].value });
		for (const select of selects) select.onchange = () => choose({ from: selects[0].value, to: selects[1].value });
		const controls = element("div", { class: "relbook-controls" }, field("From", selects[0]), field("To", selects[1]), swap);
		container.replaceChildren(controls, answer);
	}

	relbookReleases.catalog().then((catalog) => relbook.all(".compare[data-release]").forEach((one) => start(one, catalog)));
})();
