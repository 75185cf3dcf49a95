// What may import what. docs/architecture.md draws this map, and a test keeps the two alike.

/** A folder of lib/ imports only from those before it. */
export const FOLDERS =
  "base maths figures text metrics node corpus model noise probes sentence tracing study paper divergence site face".split(
    " ",
  );

const TESTS = "\\.test\\.tsx?$|^testing/|^e2e/";
const NODE_ONLY = "^lib.*/node/";
const RUNTIMES = "node_modules/onnxruntime-(web|node)/";

/** Tests may import anything. */
const forbid = (name, from, to, except = TESTS) => ({
  name,
  severity: "error",
  from: { path: from, pathNot: except },
  to,
});

export default {
  forbidden: [
    forbid("no-cycle", ".", { circular: true }),
    {
      name: "no-broken-import",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, pathNot: "^@huggingface/transformers$" },
    },
    ...FOLDERS.map((folder, place) =>
      forbid(`${folder}-imports-only-folders-before-it`, `^lib/${folder}/`, {
        path: "^lib/",
        pathNot: `^lib/(${FOLDERS.slice(0, place + 1).join("|")})/`,
      }),
    ),
    forbid(
      "every-folder-has-a-place",
      "^lib/",
      { path: "." },
      `${TESTS}|^lib/(${FOLDERS.join("|")})/|^lib/(index|browser)\\.ts$`,
    ),
    ...[{ path: NODE_ONLY }, { dependencyTypes: ["core"] }].map((to) =>
      forbid(
        "only-node-folders-use-node",
        "^(lib|app|components|workers)/",
        to,
        `${TESTS}|${NODE_ONLY}|^lib/index\\.ts$`,
      ),
    ),
    forbid(
      "the-runtime-is-handed-in",
      "^(lib|app|components)/",
      { path: RUNTIMES, dependencyTypesNot: ["type-only"] },
      `${TESTS}|${NODE_ONLY}`,
    ),
    forbid("nothing-built-on-the-library-is-in-it", "^lib/", {
      path: "^(app|components|cli|workers|bench|testing)/|node_modules/(@types/)?(react|react-dom|next)/",
    }),
    forbid("a-component-draws-what-the-stores-give", "^(app|components)/", {
      path: "^(cli|workers|lib/model/engine|lib/site/worker)/|node_modules/comlink/",
      dependencyTypesNot: ["type-only"],
    }),
    forbid("a-worker-exposes-the-library", "^workers/", { path: "^(app|components|cli)/" }),
    forbid("the-command-line-uses-no-page", "^cli/", {
      path: "^(app|workers|components/(?!charts/)|lib/site/(client|links|stores|worker)/)",
    }),
    forbid("shared-code-knows-no-command", "^cli/shared/", { path: "^cli/commands/" }),
  ],
  options: {
    // So that an import of a type counts too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "node", "types", "default"],
      mainFields: ["main", "module", "types"],
    },
  },
};
