import { installChromium } from "./browser.js";
import { run, runTool } from "./run.js";

run(process.execPath, ["scripts/check-imports.js"]);
installChromium();
runTool("vitest/vitest.mjs", ["run"]);
runTool("@playwright/test/cli.js", ["test"]);
