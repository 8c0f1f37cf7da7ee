// Run from the top of the repository, by "make lint-browser".
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  // The pages' scripts are joined into one, and share their top-level names.
  { files: ["grader/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
