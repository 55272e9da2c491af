// A list of options under a text field, worked by the arrow keys and Enter.
"use strict";

/* exported relbookListbox */
/**
 * An option is chosen by being clicked, which Enter does too.
 * @param {HTMLInputElement} input
 * @param {string} id
 * @param {string} label
 */
function relbookListbox(input, id, label) {
	const list = relbook.element("div", { id, class: "relbook-options", role: "listbox", "aria-label": label, tabindex: "-1" });
	const attributes = { role: "combobox", "aria-controls": id, "aria-autocomplete": "list", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
	for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
	/** @type {HTMLElement[]} */
	let options = [];
	let active = 0;

	/** @param {number} to */
	function activate(to) {
		options[active]?.setAttribute("aria-selected", "false");
		active = Math.max(0, Math.min(to, options.length - 1));
		options[active]?.setAttribute("aria-selected", "true");
		input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
	}

	/** @type {(shown: HTMLElement[], first?: number) => void} */
	function show(shown, first = 0) {
		options = shown;
		options.forEach((option, at) => {
			Object.assign(option, { id: `${id}-${at}`, tabIndex: -1 });
			option.setAttribute("role", "option");
			option.setAttribute("aria-selected", "false");
		});
		const scrolled = first && list.scrollTop;
		list.replaceChildren(...options);
		list.hidden = !options.length;
		list.scrollTop = scrolled;
		input.setAttribute("aria-expanded", String(!list.hidden));
		activate(first);
	}

	input.addEventListener("keydown", (event) => {
		const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
		if (event.isComposing || !options.length || !(step || event.key === "Enter")) return;
		event.preventDefault();
		if (!step) return options[active].click();
		activate((active + step + options.length) % options.length);
		options[active].scrollIntoView({ block: "nearest" });
	});
	// The field keeps the focus while an option is clicked.
	list.onmousedown = (event) => event.preventDefault();
	show([]);
	return { list, show };
}
