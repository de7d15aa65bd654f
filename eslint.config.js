import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "**/target", "**/.venv"] },
  js.configs.recommended,
  { files: ["crates/server/assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["editors/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
