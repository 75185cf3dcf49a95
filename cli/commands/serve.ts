import type { AddressInfo } from "node:net";
import { Command } from "commander";
import { SHIPPED_TAGGER } from "../../lib/divergence/tagger/node/packs.ts";
import { buildMissingVariants, missingVariants } from "../../lib/model/node/background-build.ts";
import { ensureDefaultPack } from "../../lib/model/node/default-pack.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { taggerOnDemand } from "../../lib/site/node/divergence-site.ts";
import { serveSite } from "../../lib/site/node/server.ts";
import { checkpointOption, wholeNumber } from "../shared/options.ts";
import { showProgress } from "../shared/progress.ts";
import { divergenceOption } from "./diverge/judging.ts";

interface Flags {
  host: string;
  port: number;
  checkpoint?: string;
  variants: boolean;
  divergence: string;
}

const LOOPBACK = "127.0.0.1";

async function serve({ host, port, checkpoint, variants, divergence }: Flags): Promise<void> {
  const models = new ModelFolder();
  await ensureDefaultPack(models, { checkpoint, onProgress: showProgress });
  const building = variants ? await missingVariants(models) : new Set<string>();
  const moreFiles = taggerOnDemand(models, divergence);
  const address = (await serveSite({ models, host, port, building, moreFiles })).address() as AddressInfo;
  const name = [LOOPBACK, "0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  console.log(`Errata is at http://${name}:${address.port}/`);
  await buildMissingVariants(models, building, { checkpoint });
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("serve the dashboard on this machine")
    .option("--port <n>", "0 takes any free port", wholeNumber(0, 65535), 3000)
    .option("--host <address>", "to listen on; 0.0.0.0 lets other machines in", LOOPBACK)
    .option("--no-variants", "do not build the fine-tuned variants that come with Errata")
    .addOption(
      divergenceOption("a tagger that you trained, for the divergence page").default(
        SHIPPED_TAGGER,
        "the one that comes with Errata",
      ),
    )
    .addOption(checkpointOption())
    .action(serve);
}
