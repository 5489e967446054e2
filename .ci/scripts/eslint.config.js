// Run from the project's root. The scripts of a page share their globals, which tsc checks and ESLint cannot.
const { configs } = require("@eslint/js");
const { exclude } = require("./tsconfig.json");

module.exports = [
  { ignores: exclude.map((path) => path.replace("../../", "")) },
  configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      complexity: ["error", 15],
      eqeqeq: "error",
      strict: ["error", "global"],
    },
  },
];
