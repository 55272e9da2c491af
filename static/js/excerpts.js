// Shows where a query matches a text.
"use strict";

/* exported relbookExcerpts */
const relbookExcerpts = (() => {
	const [BEFORE, LENGTH] = [50, 170];

	/** @type {(text: string, terms: string[]) => (Node | string)[]} */
	function highlight(text, terms) {
		/** @type {{start: number, end: number}[]} */
		const ranges = [];
		for (const { start, end } of relbookTerms.find(text, terms)) {
			const last = ranges.at(-1);
			if (last && start <= last.end) last.end = Math.max(last.end, end);
			else ranges.push({ start, end });
		}
		const marked = ranges.flatMap(({ start, end }, at) => [
			text.slice(ranges[at - 1]?.end, start),
			relbook.element("mark", {}, text.slice(start, end)),
		]);
		return [...marked, text.slice(ranges.at(-1)?.end)];
	}

	/**
	 * The stretch of `text` where the terms fit best, highlighted.
	 * @type {(text: string, terms: string[]) => (Node | string)[]}
	 */
	function excerpt(text, terms) {
		const matches = relbookTerms.find(text, terms);
		let best = { start: 0, score: 0 };
		matches.forEach(({ start }, at) => {
			const near = matches.slice(at, at + 20).filter(({ end }) => end <= start + LENGTH - BEFORE);
			const score = relbookSearch.score(near, terms);
			if (score > best.score) best = { start, score };
		});
		// Cut between words where there are any, and never inside a surrogate pair.
		const from = Math.max(0, best.start - BEFORE);
		const lead = text.slice(from, best.start);
		const rest = text.slice(best.start, from + LENGTH);
		const start = from ? `…${lead.replace(/^\S*\s|^\p{Cs}/u, "")}` : lead;
		const end = from + LENGTH < text.length ? `${rest.replace(/\s\S{0,20}$|\p{Cs}$/u, "")}…` : rest;
		return highlight(start + end, terms);
	}

	return { highlight, excerpt };
})();
