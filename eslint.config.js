import js from "@eslint/js";
import globals from "globals";
import reactHooks from "eslint-plugin-react-hooks";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];
const FLAG = "/ --[a-z]/";

export default tseslint.config(
  { ignores: ["dist", "out", ".next", "next-env.d.ts", "test-results", "training"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  // The type checker does not read the tests, so a name that one forgot to import would show only when it runs.
  {
    files: TESTS,
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "no-undef": "error" },
  },
  // The type checker reads the scripts, and knows Node's globals.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["lib/**"],
    // The exported script has flags of its own.
    ignores: [...TESTS, "lib/sentence/python-script.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal[value=${FLAG}], TemplateElement[value.raw=${FLAG}]`,
          message: "The library's messages name no flag. Use theOption, which the command line spells as one.",
        },
      ],
    },
  },
);
