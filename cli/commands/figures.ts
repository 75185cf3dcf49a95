import { join } from "node:path";
import { Command } from "commander";
import type { Figure } from "../../lib/figures/figure.ts";
import { readJson, writeWhole } from "../../lib/node/files.ts";
import { causalFigures } from "../../lib/study/figures/causal.ts";
import { overviewFigure } from "../../lib/study/figures/overview.ts";
import { studyFigures } from "../../lib/study/figures/study.ts";
import { showStudy } from "../../lib/study/shown.ts";
import { parseStudy, type Study } from "../../lib/study/study-file.ts";
import { forceOption } from "../shared/options.ts";
import { checkOutput, type OutputKind } from "../shared/outputs.ts";
import { type PublishedFlag, publishedOption } from "../shared/published.ts";

interface Flags extends PublishedFlag {
  force?: boolean;
}

/** A drawing program that saves a figure rewrites this tag, so an edited one is safe too. */
const FIGURE: OutputKind = {
  name: "a figure as Errata drew it",
  recognises: (start) => /^<svg xmlns=[^>]* role="img"[^>]* font-family="Inter\b[^>]*><title>/.test(start),
};

export async function writeFigures(
  stored: Study,
  folder: string,
  { force, asPublished = false }: Flags,
): Promise<void> {
  const study = showStudy(stored, asPublished);
  // React and d3 take a while to load, and no other command needs them.
  const { standaloneFigure } = await import("../../components/charts/standalone.tsx");
  const prefixes = new Set<string>();
  const figures = new Map<string, Figure>();
  for (const group of Object.keys(study.results)) {
    // A corpus names its own groups, as in R:VERB:SVA, and two names may differ only in what a file name cannot hold.
    let prefix =
      group
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 60) || "group";
    while (prefixes.has(prefix)) prefix += "_";
    prefixes.add(prefix);
    for (const figure of studyFigures(study, group)) {
      figures.set(join(folder, `${prefix}.${figure.id.replace("corpus-", "")}.svg`), figure);
    }
  }
  for (const figure of [overviewFigure(study), ...causalFigures(study)])
    figures.set(join(folder, `${figure.id}.svg`), figure);
  for (const path of figures.keys()) await checkOutput(path, FIGURE, { force });
  for (const [path, figure] of figures) await writeWhole(path, standaloneFigure(figure).svg);
  console.log(`Wrote ${figures.size} figures to ${folder}`);
}

export function figuresCommand(): Command {
  return new Command("figures")
    .description("draw a study file's figures as SVG")
    .argument("<study>", "a study file")
    .argument("<folder>", "where to write them")
    .addOption(publishedOption())
    .addOption(forceOption())
    .action(async (path: string, folder: string, flags: Flags) =>
      writeFigures(parseStudy(await readJson(path), path), folder, flags),
    );
}
