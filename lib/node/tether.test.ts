import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";

const folder = scratchFolder(afterAll);

// A stand-in for Python, which is busy and reads nothing. A launcher, as uv and accelerate are, leaves that to a child.
const busy = (log) =>
  `sh -c 'trap "echo ended >> ${log}; exit" TERM; echo began >> ${log}; for i in $(seq 300); do sleep 0.1; done' 2> /dev/null`;

it.each([
  ["node/python", "askPython('verify', {}, python)", "exec"],
  ["node/run-training", "runTraining('finetune', [], { python })", "exec"],
  ["node/run-training", "runTraining('finetune', [], { python, accelerate: true })", ""],
  ["model/node/comet", "openComet({ python })", ""],
])("ends the child of %s's %s after kill -9", async (module, call, exec) => {
  const [python, log] = ["sh", "log"].map((ending) => join(folder, `${call.length}.${ending}`));
  writeFileSync(log, "");
  writeFileSync(python, `#!/bin/sh\n${exec} ${busy(log)}\nexit\n`);
  chmodSync(python, 0o755);
  const script = `const python = process.argv[1]; (await import("./dist/lib/${module}.js")).${call}; console.log();`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script, python]);
  await once(parent.stdout, "data");
  const logged = () => expect.poll(() => readFileSync(log, "utf8"), { timeout: 20_000 });
  await logged().toBe("began\n");
  parent.kill("SIGKILL");
  await once(parent, "exit");
  await logged().toBe("began\nended\n");
});
