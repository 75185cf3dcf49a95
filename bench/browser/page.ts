// What a benchmark calls in the browser. It times the product's own Worker, with no charts around it.

import { type Remote, wrap } from "comlink";
import { Connection } from "../../lib/site/client/connection.ts";
import type { WebBackend } from "../../lib/site/runtime-files.ts";
import type { Lab } from "../../lib/site/worker/lab.ts";
import type { PackChoice } from "../../lib/site/worker/worker-host.ts";

export { timed } from "../../lib/base/timing.ts";

const spawn = (name: string): Worker => new Worker(`${name}.js`, { type: "module" });

export function startWorker<T>(name: string): Remote<T> {
  return wrap(spawn(name));
}

export async function openLab(pack: PackChoice, backend: WebBackend): Promise<Connection<Lab>> {
  const connection = new Connection<Lab>(spawn("lab"), pack, backend, () => {});
  await connection.ready;
  return connection;
}
