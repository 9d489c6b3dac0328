// Run from the folder above, so that it reaches the page too.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 250],
      "max-depth": ["error", 3],
    },
  },
  {
    files: ["web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build with ui/dom.js." })),
        { property: "style", message: "Use a class." },
      ],
    },
  },
  {
    files: ["web-tests/**"],
    // Callbacks given to `evaluate` run in the browser.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
