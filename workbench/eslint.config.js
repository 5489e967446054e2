import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, ...typescript.configs.recommendedTypeChecked, {
  files: ["**/*.{js,ts,tsx}"],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "no-undef": "off", // tsc checks it
    "no-shadow": "error",
    complexity: ["error", 15],
    eqeqeq: "error",
    // Users' text is only ever set as text.
    "no-restricted-syntax": ["error", "[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]"],
  },
});
