import { spawnSync } from "node:child_process";
import { installChromium } from "./browser.js";
import { ROOT } from "./run.js";

const BENCHMARKS = [
  "peers",
  "standardised",
  "return-visit",
  "growth",
  "level-memory",
  "page",
  "interaction",
  "long-tasks",
  "explorer",
  "compare",
  "study",
  "rows-memory",
  "scale",
  "add-in-tab",
  "translate",
  "trace",
  "trace-noise",
  "language-model",
  "blimp",
  "finetune",
  "systems",
  "divergence",
  "filter",
  "filter-memory",
];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !BENCHMARKS.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${BENCHMARKS.join(", ")}.`);
  process.exit(1);
}
installChromium();
for (const name of asked.length > 0 ? asked : BENCHMARKS) {
  console.log(`\n${name}`);
  const { status } = spawnSync(process.execPath, ["node_modules/tsx/dist/cli.mjs", `bench/${name}.ts`], {
    cwd: ROOT,
    stdio: "inherit",
  });
  // One that misses a target does not stop the others.
  if (status !== 0) process.exitCode = 1;
}
