import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, ...typescript.configs.recommendedTypeChecked, {
  files: ["**/*.{js,mjs,ts,tsx}"],
  languageOptions: {
    parserOptions: { project: "tsconfig.json", tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
  },
  rules: {
    "no-undef": "off", // tsc checks it
    "no-shadow": "error",
    complexity: ["error", 15],
    eqeqeq: "error",
    // Users' text is only ever set as text.
    "no-restricted-syntax": ["error", "[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]"],
  },
});
