import { join } from "node:path";
import { Command } from "commander";
import { causalFigures } from "../lib/figures/study-causal.ts";
import { studyFigures } from "../lib/figures/study.ts";
import { readJson, writeWhole } from "../lib/node/files.ts";
import { showStudy } from "../lib/study/shown.ts";
import { parseStudy, type Study } from "../lib/study/study-file.ts";

export async function writeFigures(stored: Study, folder: string): Promise<void> {
  const study = showStudy(stored, false);
  // React and d3 take a while to load, and no other command needs them.
  const { standaloneFigure } = await import("../components/charts/standalone.tsx");
  const prefixes = new Set<string>();
  let written = 0;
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
      await writeWhole(join(folder, `${prefix}.${figure.id.replace("corpus-", "")}.svg`), standaloneFigure(figure).svg);
      written++;
    }
  }
  for (const figure of causalFigures(study)) {
    await writeWhole(join(folder, `${figure.id}.svg`), standaloneFigure(figure).svg);
    written++;
  }
  console.log(`Wrote ${written} figures to ${folder}`);
}

export function figuresCommand(): Command {
  return new Command("figures")
    .description("draw a study file's figures as SVG")
    .argument("<study>", "a study file")
    .argument("<folder>", "where to write them")
    .action(async (path: string, folder: string) => writeFigures(parseStudy(await readJson(path), path), folder));
}
