import { installChromium, installFirefoxAndWebKit } from "./browser.js";
import { runTool } from "./run.js";

installFirefoxAndWebKit();
installChromium();
runTool("@playwright/test/cli.js", ["test", "--config", "e2e/browsers", ...process.argv.slice(2)]);
