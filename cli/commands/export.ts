import { Command } from "commander";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { requirePack } from "../../lib/model/node/require-pack.ts";
import { shippedVariants } from "../../lib/model/node/variants.ts";
import type { Precision } from "../../lib/model/pack/manifest.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { earlierExport } from "../../lib/site/node/export-folder.ts";
import { exportSite, sizeWarning } from "../../lib/site/node/export-site.ts";
import { normalizeBase } from "../../lib/site/node/site.ts";
import { checkpointOption, precisionOption } from "../shared/options.ts";
import { showProgress } from "../shared/progress.ts";
import { divergenceOption } from "./diverge/judging.ts";

interface Flags {
  base: string;
  model?: string[];
  precision: Precision;
  checkpoint?: string;
  variants: boolean;
  hub: boolean;
  divergence?: string;
  rows?: boolean;
  force?: boolean;
}

async function exportTo(folder: string, flags: Flags): Promise<void> {
  const { model: named = [DEFAULT_MODEL], precision, checkpoint, divergence: tagger, rows, force } = flags;
  const bases = named.map((id) => splitVariantId(id).model);
  const shipped = flags.variants && named.includes(DEFAULT_MODEL) ? shippedVariants() : [];
  const ids = [...new Set([...bases, ...named, ...shipped])];
  const base = normalizeBase(flags.base);
  // Refused now, not after a download.
  await earlierExport(folder, force);
  const models = new ModelFolder();
  for (const id of ids) await requirePack(models, id, { precision, checkpoint, onProgress: showProgress });
  const bytes = await exportSite(folder, {
    models,
    ids,
    precision,
    base,
    tagger,
    rows,
    hub: flags.hub,
    force,
    onProgress: showProgress,
  });
  console.log(`Wrote ${ids.join(", ")} and the site to ${folder} (${Math.round(bytes / 1e6)} MB). Host it at ${base}/`);
  const warning = sizeWarning(bytes);
  if (warning) console.error(`warning: ${warning}`);
}

export function exportCommand(): Command {
  return new Command("export")
    .description("write the dashboard and its models for a static host")
    .argument("<folder>", "a new or empty folder, or an earlier export")
    .option("--base <path>", "the path that the site will have on its host", "/")
    .option("--model <ids>", `the models to include (default: ${DEFAULT_MODEL})`, (text, earlier: string[] = []) => [
      ...new Set([...earlier, ...text.split(",").map((id) => id.trim())]),
    ])
    .option("--no-variants", `leave out the fine-tuned variants of ${DEFAULT_MODEL} that come with Errata`)
    .option("--no-hub", "let visitors add no models, so that the site never asks another host for anything")
    .option("--rows", "also publish the rows of your saved studies, which hold every sentence that has an error")
    .option("--force", "write into a folder that holds other files, and replace those that are in the way")
    .addOption(divergenceOption("include the divergence page's tagger, or one that you trained"))
    .addOption(precisionOption())
    .addOption(checkpointOption())
    .action(exportTo);
}
