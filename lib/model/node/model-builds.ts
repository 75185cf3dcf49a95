import { type ChildProcess, fork } from "node:child_process";
import { messageOf } from "../../base/errors.ts";
import { packagePath } from "../../node/home.ts";
import type { ShippedModel } from "../checkpoint/shipped-models.ts";
import type { BuildStatus } from "../pack/build-status.ts";
import type { ModelFolder } from "./model-folder.ts";

interface Build {
  child: ChildProcess;
  status: BuildStatus;
}

/**
 * Downloads and builds the models that come with Errata, for a server. Each build has a process of its own, so the
 * server answers meanwhile, and gets the memory back.
 */
export class ModelBuilds {
  private readonly builds = new Map<string, Build>();

  constructor(private readonly models: ModelFolder) {}

  status({ id }: ShippedModel): BuildStatus {
    // A command may have built it too.
    if (this.models.precisions(id).length > 0) return { state: "ready" };
    return this.builds.get(id)?.status ?? { state: "absent" };
  }

  /** Does nothing if the model is there or on its way. */
  start(model: ShippedModel): void {
    if (!["absent", "failed"].includes(this.status(model).state)) return;
    const child = fork(packagePath("dist/lib/model/node/build-process.js"), [this.models.root, model.id], {
      execArgv: [],
    });
    const build: Build = { child, status: { state: "building" } };
    this.builds.set(model.id, build);
    child.on("message", (status: BuildStatus) => (build.status = status));
    child.on("error", (error) => (build.status = { state: "failed", reason: messageOf(error) }));
    child.on("close", (code, signal) => {
      if (build.status.state === "failed") return;
      const cause =
        signal === "SIGKILL" ? "was killed, perhaps for lack of memory" : `ended with ${signal ?? `status ${code}`}`;
      build.status = code === 0 ? { state: "absent" } : { state: "failed", reason: `The build ${cause}.` };
    });
  }

  /** What has been downloaded stays, and the next build goes on from it. */
  stop({ id }: Pick<ShippedModel, "id">): void {
    const child = this.builds.get(id)?.child;
    if (child?.connected) child.disconnect();
    this.builds.delete(id);
  }

  stopAll(): void {
    for (const id of [...this.builds.keys()]) this.stop({ id });
  }
}
