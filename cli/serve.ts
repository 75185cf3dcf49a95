import type { AddressInfo } from "node:net";
import { Command } from "commander";
import { ensureDefaultPack } from "../lib/node/default-pack.ts";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { serveSite } from "../lib/node/server.ts";
import { checkpointOption, wholeNumber } from "./options.ts";
import { showProgress } from "./progress.ts";

interface Flags {
  host: string;
  port: number;
  checkpoint?: string;
}

const LOOPBACK = "127.0.0.1";

async function serve({ host, port, checkpoint }: Flags): Promise<void> {
  const models = new ModelFolder();
  await ensureDefaultPack(models, { checkpoint, onProgress: showProgress });
  const address = (await serveSite({ models, host, port })).address() as AddressInfo;
  const name = [LOOPBACK, "0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  console.log(`Errata is at http://${name}:${address.port}/`);
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("serve the dashboard on this machine")
    .option("--port <n>", "0 takes any free port", wholeNumber(0, 65535), 3000)
    .option("--host <address>", "to listen on; 0.0.0.0 lets other machines in", LOOPBACK)
    .addOption(checkpointOption())
    .action(serve);
}
