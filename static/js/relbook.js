// What the theme's other scripts share. It runs before the page is drawn, so that the chosen
// colours show from the start. All are classic scripts, which a page on disk may load.
"use strict";

/**
 * @typedef {string | {name: string, variants?: Record<string, MessagePart[]>, otherwise: MessagePart[]}} MessagePart
 * @typedef {{parts: MessagePart[], language?: string}} Message As src/input/words writes it.
 * @typedef {Record<string, Node | string | number | boolean | undefined>} MessageValues
 */

/* exported relbook */
const relbook = (() => {
	const root = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);

	/**
	 * JSON in the browser's storage, which may be full or forbidden.
	 * @param {"localStorage" | "sessionStorage"} area
	 */
	const store = (area) => ({
		/** @type {(key: string) => any} */
		get(key) {
			try {
				return JSON.parse(window[area].getItem(`relbook-${key}`) ?? "null");
			} catch {
				return null;
			}
		},
		/** @type {(key: string, value: unknown) => void} */
		set(key, value) {
			try {
				window[area].setItem(`relbook-${key}`, JSON.stringify(value));
			} catch {
				// The choice then lasts as long as the page.
			}
		},
	});

	/** @typedef {Node | string | false | null | undefined} Child */

	/**
	 * Makes an element. A string among its children is always text.
	 * @template {keyof HTMLElementTagNameMap} Tag
	 * @param {Tag} tag
	 * @param {Record<string, string>} attributes
	 * @param {(Child | Child[])[]} children
	 */
	function element(tag, attributes = {}, ...children) {
		const made = document.createElement(tag);
		for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
		for (const child of children.flat()) if (child) made.append(child);
		return made;
	}

	/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
	const all = (selector, within = document) =>
		/** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

	/** @type {Map<string, Promise<any>>} */
	const loaded = new Map();
	/** @type {WeakMap<Element, string>} */
	const packed = new WeakMap();
	Object.assign(window, {
		/** @type {(text: string) => unknown} */
		relbookData: (text) => document.currentScript && packed.set(document.currentScript, text),
	});

	/** @param {string} base64 */
	function unpack(base64) {
		const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
		const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
		return new Response(json).json();
	}

	/**
	 * Runs a script once, and gives what it passed to `relbookData`, if anything. The theme's own scripts
	 * run in the order in which they are asked for.
	 * @param {string} path From the site's root.
	 * @returns {Promise<any>}
	 */
	function load(path) {
		const loading = loaded.get(path) ?? new Promise((resolve, reject) => {
			const script = Object.assign(element("script", { src: new URL(path, root).href }), { async: !path.startsWith("js/") });
			script.onload = () => {
				const text = packed.get(script);
				resolve(text && unpack(text));
				script.remove();
			};
			script.onerror = () => {
				loaded.delete(path);
				reject(new Error(`${path} could not be loaded`));
				script.remove();
			};
			document.head.append(script);
		});
		loaded.set(path, loading);
		return loading;
	}

	/**
	 * Loads a stylesheet once. It goes before the page's own, so that a site's rules still win.
	 * @param {string} path From the site's root.
	 */
	function loadStyle(path) {
		const loading = loaded.get(path) ?? new Promise((resolve) => {
			const link = element("link", { rel: "stylesheet", href: new URL(path, root).href });
			// Without it, things look worse and still work.
			link.onload = link.onerror = resolve;
			document.head.insertBefore(link, document.head.querySelector(":scope > link[rel=stylesheet]"));
		});
		loaded.set(path, loading);
		return loading;
	}

	/** @type {Record<string, Message>} */
	const messages = {};

	/**
	 * A message of the phrasebook, in pieces, so that a value may be a link.
	 * @type {(id: string, values?: MessageValues) => (Node | string)[]}
	 */
	function pieces(id, values = {}) {
		const { parts, language = "en" } = messages[id];
		/** @type {(part: MessagePart) => (Node | string)[]} */
		const fill = (part) => {
			if (typeof part === "string") return [part];
			const value = values[part.name] ?? "";
			const text = value instanceof Node ? value.textContent ?? "" : value === true ? "yes" : value === false ? "no" : String(value);
			if (!part.variants) return [value instanceof Node ? value.cloneNode(true) : text];
			const variants = new Map(Object.entries(part.variants));
			const plural = typeof value === "number" ? variants.get(new Intl.PluralRules(language).select(value)) : undefined;
			return (variants.get(text) ?? plural ?? part.otherwise).flatMap(fill);
		};
		return parts.flatMap(fill);
	}

	/** @type {((within: ParentNode) => void)[]} */
	const enhancers = [];
	const [local, session] = [store("localStorage"), store("sessionStorage")];
	document.documentElement.classList.add("relbook-js");
	document.documentElement.dataset.scheme = local.get("scheme") ?? "";
	// A page on disk may not use a file as a mask. Only a written link holds back the first drawing.
	if (root.protocol === "file:") document.write(element("link", { rel: "stylesheet", href: `${root}_theme/icons.css` }).outerHTML);

	return {
		root, local, session, element, all, load, pieces,
		/** @type {(id: string, values?: MessageValues) => string} The same as text. */
		say: (id, values) => pieces(id, values).join(""),
		/** @type {(more: Record<string, Message>) => unknown} */
		learn: (more) => Object.assign(messages, more),
		/** Settles once the messages that any page may need are known. */
		words: load("_theme/words.js"),
		/**
		 * Loads the theme's scripts by name, and its stylesheets by name and extension.
		 * @type {(...names: string[]) => Promise<unknown>}
		 */
		need: (...names) => Promise.all(names.map((name) => (name.endsWith(".css") ? loadStyle(`css/${name}`) : load(`js/${name}.js`)))),
		/**
		 * Runs `enhancer` on the page now, and on content that is added later.
		 * @param {(within: ParentNode) => void} enhancer
		 */
		enhanceWith(enhancer) {
			enhancers.push(enhancer);
			enhancer(document);
		},
		/** @type {(added: ParentNode) => void} */
		enhance: (added) => enhancers.forEach((enhancer) => enhancer(added)),
	};
})();
