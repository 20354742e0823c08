import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build/"] },
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    { ignores: ["players/web/**"], languageOptions: { globals: globals.node } },
    { files: ["editors/vscode/**"], languageOptions: { sourceType: "commonjs" } },
    // The page's tests send functions into the browser.
    { files: ["players/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
];
