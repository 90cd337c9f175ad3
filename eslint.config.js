import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/page/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
