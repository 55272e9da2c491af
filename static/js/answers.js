// Loads the matrix or the upgrade guide. Each script comes after those whose names it takes as it starts.
"use strict";

(async () => {
	const { need } = relbook;
	const [hasMatrix, hasGuide] = [".matrix[data-dataset]", ".compare[data-release]"].map((selector) => document.querySelector(selector));
	await need("answers.css", "listbox.css", "listbox", "releases", "renames", "views", "versions", "naming");
	await need("folds", "system", ...(hasGuide ? ["diff", "changes", "statements", "route", "look", "steps"] : []));
	await need("choice", "verdict", "system-fields", ...(hasGuide ? ["guide-data", "guide-entries"] : []));
	if (hasMatrix) need("matrix");
	if (hasGuide) need("compare");
})();
