import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runTool, whenChanged } from "./run.js";

const SHARED = ["lib", "components", "workers", "package-lock.json", "tsconfig.json"];

whenChanged("dist/.built", [...SHARED, "cli", "tsconfig.build.json"], () => {
  console.log("Building the library and the command line…");
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  // `npm run lint` checks the types. Here it would only double the wait.
  runTool("typescript/bin/tsc", ["-p", "tsconfig.build.json", "--noCheck"]);
  chmodSync(join(ROOT, "dist/cli/main.js"), 0o755);
});

whenChanged("out/.built.txt", [...SHARED, "app", "next.config.ts"], () => {
  console.log("Building the site…");
  runTool("next/dist/bin/next", ["build"], { NEXT_TELEMETRY_DISABLED: "1" });
});
