// The pieces that the matrix and the comparison are built from.
"use strict";

/** @typedef {Record<string, string | string[]>} Choice Parameters of the address. An empty one is left out. */

/* exported relbookViews */
const relbookViews = (() => {
	const { element, all, say, root } = relbook;
	let fields = 0;

	/**
	 * HTML that the engine made, whose addresses start from the site's root. Never a data value.
	 * @param {string} markup
	 */
	function html(markup) {
		const { content } = Object.assign(element("template"), { innerHTML: markup });
		for (const name of ["href", "src", "poster"]) {
			for (const found of all(`[${name}]`, content)) found.setAttribute(name, rebase(found.getAttribute(name) ?? ""));
		}
		return content;
	}

	/** @param {string} url */
	const rebase = (url) => (/^([a-z][a-z\d+.-]*:|\/\/|#)/i.test(url) ? url : root.href + url.replace(/^\//, ""));

	/** @type {(text: string, url: unknown) => Node | string} */
	const link = (text, url) => (typeof url === "string" ? element("a", { href: rebase(url) }, text) : text);

	/** @param {string} text */
	const summary = (text) => element("p", { class: "relbook-summary" }, text);

	/** @type {(headings: string[], rows: (Node | string)[][][]) => HTMLElement} */
	const table = (headings, rows) => element("div", { class: "table-wrap" }, element("table", {},
		element("thead", {}, element("tr", {}, headings.map((heading) => element("th", {}, heading)))),
		element("tbody", {}, rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell)))))));

	/** @type {(label: string, control: HTMLElement) => HTMLElement} */
	function field(label, control) {
		control.id = `relbook-field-${++fields}`;
		return element("div", {}, element("label", { for: control.id }, label), control);
	}

	/** @param {Catalog} catalog */
	const releaseSelect = ({ releases, latest }) => element("select", {}, releases.map(({ version, draft, withdrawn, stream }) => {
		const kind = draft ? "draft" : typeof withdrawn === "string" ? "withdrawn" : version === latest ? "latest" : stream === "preview" && stream;
		const status = kind ? say(`badge-${kind}`) : stream;
		return element("option", { value: version }, status ? say("fact-with-status", { fact: version, status }) : version);
	}));

	/**
	 * The page's address with other parameters.
	 * @param {Choice} choice
	 */
	function addressWith(choice) {
		const url = new URL(location.href);
		for (const [name, value] of Object.entries(choice)) {
			if (value && typeof value === "string") url.searchParams.set(name, value);
			else url.searchParams.delete(name);
			if (Array.isArray(value)) value.forEach((one) => url.searchParams.append(name, one));
		}
		// A release's name has no spaces, so its `+` needs no escape.
		url.search = url.search.replace(/[?&](?:from|to|release)=[^&]*/g, (pair) => pair.replaceAll("%2B", "+"));
		return url;
	}

	/**
	 * Keeps an answer in step with the URL's query. Its first node is read aloud.
	 * @param {(query: URLSearchParams, isCurrent: () => boolean) => Promise<Node[]>} render
	 */
	function answerQuery(render) {
		const [status, body] = [element("div", { role: "status" }), element("div")];
		const answer = element("div", { class: "relbook-answer" }, status, body);
		let [turn, shown] = [0, ""];
		async function update() {
			const own = ++turn;
			shown = location.search;
			answer.setAttribute("aria-busy", "true");
			const [first = "", ...rest] = await render(new URLSearchParams(shown), () => own === turn)
				.catch(() => [doubt(say("answer-failed"))]);
			if (own !== turn) return;
			status.replaceChildren(first);
			body.replaceChildren(...rest);
			answer.removeAttribute("aria-busy");
			relbook.enhance(answer);
		}
		/** @param {Choice} choice */
		function choose(choice) {
			const url = addressWith(choice);
			if (url.search !== location.search) history.pushState(null, "", url);
			update();
		}
		addEventListener("popstate", () => location.search !== shown && update());
		update();
		return { answer, choose };
	}

	/** @type {(state: string, lead: string, rest?: string) => HTMLElement} */
	const verdict = (state, lead, rest) => element("p", { class: `verdict ${state}` }, element("strong", {}, lead), rest && ` ${rest}`);
	/** @type {(lead: string, rest?: string) => HTMLElement} Why a question has no answer as it was asked. */
	const doubt = (lead, rest) => verdict("not-recorded", lead, rest);

	return { html, link, summary, table, field, releaseSelect, addressWith, answerQuery, verdict, doubt };
})();
