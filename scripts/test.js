import { installChromium } from "./browser.js";
import { runTool } from "./run.js";

installChromium();
runTool("vitest/vitest.mjs", ["run"]);
runTool("@playwright/test/cli.js", ["test"]);
