import { join } from "node:path";
import { Command } from "commander";
import type { Figure } from "../../lib/figures/figure.ts";
import { readJson, writeWhole } from "../../lib/node/files.ts";
import { causalFigures } from "../../lib/study/figures/causal.ts";
import { passedFigure } from "../../lib/study/figures/minimal-pairs.ts";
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

/** A corpus names its own groups, as in R:VERB:SVA, and two names may differ only in what a file name cannot hold. */
export function filePrefixes(names: readonly string[]): string[] {
  const prefixes = new Set<string>();
  for (const name of names) {
    let prefix =
      name
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 60) || "group";
    while (prefixes.has(prefix)) prefix += "_";
    prefixes.add(prefix);
  }
  return [...prefixes];
}

/** Takes the figures by their files' names, and gives a line that says what was written. */
export async function saveFigures(
  figures: ReadonlyMap<string, Figure>,
  folder: string,
  { force }: Flags,
): Promise<string> {
  // React and d3 take a while to load, and few commands need them.
  const { standaloneFigure } = await import("../../components/charts/standalone.tsx");
  const pathOf = (name: string): string => join(folder, `${name}.svg`);
  for (const name of figures.keys()) await checkOutput(pathOf(name), FIGURE, { force });
  for (const [name, figure] of figures) await writeWhole(pathOf(name), standaloneFigure(figure).svg);
  return `Wrote ${figures.size} figures to ${folder}`;
}

export async function writeFigures(stored: Study, folder: string, flags: Flags): Promise<void> {
  const study = showStudy(stored, flags.asPublished ?? false);
  const groups = Object.keys(study.results);
  const figures = new Map<string, Figure>();
  filePrefixes(groups).forEach((prefix, index) => {
    for (const figure of studyFigures(study, groups[index]))
      figures.set(`${prefix}.${figure.id.replace("corpus-", "")}`, figure);
  });
  for (const figure of [overviewFigure(study), passedFigure(study), ...causalFigures(study)])
    if (figure) figures.set(figure.id, figure);
  console.log(await saveFigures(figures, folder, flags));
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
