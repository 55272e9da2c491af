// Keys that were renamed or respelled, by the rules of src/release/renames.rs.
"use strict";

/**
 * @typedef {{release: ?string, old: string, new: string}} Rename Another spelling has no release.
 * @typedef {(column: number, name: string) => string} Identity What a value is matched by: its newest name.
 */

/* exported relbookRenames */
const relbookRenames = (() => {
	/**
	 * A function from any name of a thing to its newest.
	 * @type {(renames: Rename[]) => (name: string) => string}
	 */
	function newestBy(renames) {
		/** @type {Map<string, string>} */
		const newest = new Map();
		for (const { old, new: name } of renames) {
			const last = newest.get(name) ?? name;
			if (old !== last && !newest.has(old) && ![...newest.values()].includes(old)) newest.set(old, last);
		}
		return (name) => newest.get(name) ?? name;
	}

	/**
	 * Whether two names differ only in case and punctuation.
	 * @type {(a: string, b: string) => boolean}
	 */
	function areAlike(a, b) {
		const [first, second] = [a, b].map((name) => String(name.replaceAll("+", "plus").normalize().toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? name));
		return first === second;
	}

	/**
	 * Whether two keys of a dataset are names of one thing.
	 * @type {(spec: DatasetSpec, a: string, b: string) => boolean}
	 */
	const areOne = ({ newestName }, a, b) => areAlike(newestName(a), newestName(b));

	/**
	 * Follows the renames in each column of `spec` that are wanted.
	 * @type {(catalog: Catalog, spec: DatasetSpec, isWanted?: (rename: Rename) => boolean) => Identity}
	 */
	function identity({ datasets }, spec, isWanted = () => true) {
		const byColumn = spec.columns.map(({ references }, at) => {
			const owner = datasets.find(({ name }) => name === references) ?? (String(spec.key) === String(at) ? spec : null);
			return newestBy(owner?.renames.filter(isWanted) ?? []);
		});
		return (column, name) => byColumn[column](name);
	}

	return { newestBy, areAlike, areOne, identity };
})();
