// The entry of the process in which `ModelBuilds` builds one model. It sends each status that the build reaches.

import { messageOf } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { BuildStatus } from "../pack/build-status.ts";
import { ModelFolder } from "./model-folder.ts";
import { requirePack } from "./require-pack.ts";

/** A download reports every few kilobytes. */
const TELL_EVERY_MS = 100;

const tell = (status: BuildStatus): Promise<unknown> => new Promise((resolve) => process.send!(status, resolve));

let told = { stage: "", time: 0 };

function onProgress(progress: Progress): void {
  const { stage, done, total } = progress;
  if (stage === told.stage && done < total && Date.now() - told.time < TELL_EVERY_MS) return;
  told = { stage, time: Date.now() };
  void tell({ state: "building", progress });
}

// The server has ended, or wants this build stopped. Exiting, unlike dying, removes the locks.
process.on("disconnect", () => process.exit());
if (!process.connected) process.exit();

const [root, id] = process.argv.slice(2);
try {
  await requirePack(new ModelFolder(root), id, { onProgress });
} catch (error) {
  await tell({ state: "failed", reason: messageOf(error).replace("Run the command again", "Try again") });
}
process.exit();
