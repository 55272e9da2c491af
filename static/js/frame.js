// The controls around the content: colours, sidebar, contents list, release picker and the way
// into search.
"use strict";

(() => {
	const { element, all, local } = relbook;

	/** @param {HTMLElement} button */
	function toggleScheme(button) {
		const { dataset } = document.documentElement;
		const system = matchMedia("(prefers-color-scheme: dark)");
		const isDark = () => (dataset.scheme ? dataset.scheme === "dark" : system.matches);
		const show = () => button.setAttribute("aria-pressed", String(isDark()));
		button.onclick = () => {
			// Going back to the system's colours follows the system again.
			dataset.scheme = isDark() !== system.matches ? "" : isDark() ? "light" : "dark";
			local.set("scheme", dataset.scheme);
			show();
		};
		system.onchange = show;
		show();
	}

	/**
	 * Scrolls a list, and not the page, to its current link.
	 * @param {HTMLElement} list
	 */
	function showCurrent(list) {
		const [link] = all("[aria-current]", list);
		const offset = link ? link.offsetTop - list.scrollTop : 0;
		if (offset < 0 || offset > list.clientHeight - 60) list.scrollTop += offset - list.clientHeight / 2;
	}

	/** @param {HTMLElement} toc */
	function followScroll(toc) {
		const entries = all("a", toc).map((link) => {
			return { link, heading: document.getElementById(link.getAttribute("href")?.slice(1) ?? "") };
		});
		/** @type {HTMLElement | undefined} */
		let current;
		const update = () => {
			const isAtEnd = scrollY > 0 && scrollY + innerHeight > document.documentElement.scrollHeight - 2;
			const passed = entries.findLast(({ heading }) => {
				const box = heading?.getBoundingClientRect();
				return box?.height && box.top < (isAtEnd ? innerHeight : 110);
			});
			if (passed?.link === current) return;
			current?.removeAttribute("aria-current");
			current = passed?.link;
			current?.setAttribute("aria-current", "location");
			showCurrent(toc);
		};
		addEventListener("scroll", update, { passive: true });
		toc.addEventListener("click", () => toc.matches(":popover-open") && toc.hidePopover());
		update();
	}

	/** @param {HTMLElement} picker */
	function closeWhenLeft(picker) {
		addEventListener("click", (event) => {
			if (!event.composedPath().includes(picker)) picker.removeAttribute("open");
		});
		picker.onkeydown = ({ key }) => {
			if (key !== "Escape") return;
			picker.removeAttribute("open");
			picker.querySelector("summary")?.focus();
		};
	}

	/**
	 * The dialog opens at once, so that nothing typed is lost while the rest of search loads.
	 * @param {HTMLElement} button
	 */
	function offerSearch(button) {
		const input = element("input", { "aria-label": "Search", placeholder: "Search", enterkeyhint: "go" });
		const close = element("button", { type: "button" }, "Close");
		const status = element("p", { role: "status" });
		const field = element("div", { class: "relbook-search-field" }, input, close);
		const dialog = element("dialog", { id: "relbook-search", "aria-label": "Search" }, field, status);
		dialog.addEventListener("click", ({ target }) => (target === dialog || target === close) && dialog.close());
		const open = () => {
			if (!dialog.isConnected) document.body.append(dialog);
			if (!dialog.open) dialog.showModal();
			input.select();
			relbook.need("terms", "excerpts", "search", "listbox")
				.then(() => relbook.need("search-dialog"))
				.catch(() => (status.textContent = "Search could not be loaded."));
		};
		button.onclick = open;
		addEventListener("keydown", (event) => {
			const { key, target } = event;
			const isTyping = target instanceof HTMLElement
				&& (target.isContentEditable || target.matches("input, textarea, select"))
				&& !target.closest("dialog:not([open])");
			if (event.ctrlKey || event.metaKey ? key === "k" : key === "/" && !isTyping) {
				event.preventDefault();
				open();
			}
		});
	}

	all("#relbook-scheme").forEach(toggleScheme);
	all("#relbook-toc").forEach(followScroll);
	all(".relbook-picker").forEach(closeWhenLeft);
	all("#relbook-open-search").forEach(offerSearch);
	for (const list of all("#relbook-nav, #relbook-toc")) {
		showCurrent(list);
		list.addEventListener("toggle", () => showCurrent(list));
	}
})();
