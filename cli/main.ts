#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { UserError } from "../lib/errors.ts";
import { packagePath } from "../lib/node/home.ts";
import { addCommand } from "./add.ts";
import { analyzeCommand } from "./analyze.ts";
import { causalCommand } from "./causal.ts";
import { divergeCommand } from "./diverge.ts";
import { exportCommand } from "./export.ts";
import { modelsCommand } from "./models.ts";
import { figuresCommand } from "./figures.ts";
import { mergeCommand } from "./merge.ts";
import { noiseCommand } from "./noise.ts";
import { probeCommand } from "./probe.ts";
import { endProgress } from "./progress.ts";
import { reproduceCommand } from "./reproduce.ts";
import { scoreCommand } from "./score.ts";
import { serveCommand } from "./serve.ts";
import { listenForStop } from "./stop-signal.ts";
import { studyCommand } from "./study.ts";
import { taggerCommand } from "./tagger.ts";
import { translateCommand } from "./translate.ts";
import { verifyCommand } from "./verify.ts";

const COMMANDS = [
  serveCommand,
  exportCommand,
  figuresCommand,
  analyzeCommand,
  studyCommand,
  mergeCommand,
  causalCommand,
  translateCommand,
  scoreCommand,
  addCommand,
  modelsCommand,
  verifyCommand,
  probeCommand,
  taggerCommand,
  divergeCommand,
  noiseCommand,
  reproduceCommand,
];

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<
  string,
  string
>;
const program = new Command("errata").description(description).version(version);
for (const command of COMMANDS) program.addCommand(command());

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
listenForStop();

try {
  await program.parseAsync();
} catch (error) {
  endProgress();
  if (!(error instanceof UserError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
