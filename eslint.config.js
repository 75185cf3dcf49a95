import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];
const NODE = ["node:*", "**/node/**"];
const RUNTIMES = ["onnxruntime-web", "onnxruntime-web/*", "onnxruntime-node"];
const REACT = ["react", "react-dom", "react-dom/*", "next", "next/*"];
const ABOVE_LIB = ["**/app/**", "**/components/**", "**/cli/**", "**/workers/**"];

/** Imports point one way; docs/architecture.md draws the map. */
function forbid(files, group, message) {
  return {
    files,
    ignores: TESTS,
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns: [{ group, message, allowTypeImports: true }] }],
    },
  };
}

export default tseslint.config(
  { ignores: ["dist", "out", ".next", "next-env.d.ts", "test-results", "training"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  // The type checker reads the scripts, and knows Node's globals.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  forbid(["lib/**"], [...ABOVE_LIB, ...NODE, ...RUNTIMES, ...REACT], "The library runs in any host."),
  forbid(
    ["lib/{node,testing}/**", "lib/index.ts"],
    [...ABOVE_LIB, ...REACT],
    "The library imports nothing that is built on it.",
  ),
  forbid(
    ["lib/{analysis,metrics,text}/**"],
    [...ABOVE_LIB, ...NODE, ...RUNTIMES, ...REACT, "**/engine/**", "**/state/**"],
    "Pure maths and text run no model.",
  ),
  forbid(
    ["{app,components}/**"],
    [...NODE, ...RUNTIMES, "**/engine/**", "**/cli/**", "**/workers/**", "comlink"],
    "A component draws what the stores give it.",
  ),
  forbid(["workers/**"], [...NODE, ...REACT, "**/components/**", "**/cli/**"], "A Worker exposes the library."),
  forbid(
    ["cli/**"],
    ["**/app/**", "**/workers/**", "**/state/**", "**/components/*", "!**/components/charts"],
    "The command line uses the library, and the charts for its figures.",
  ),
);
