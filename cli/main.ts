#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { UserError } from "../lib/base/errors.ts";
import { plainFileError } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { withFlagNames } from "./shared/flag-names.ts";
import { watchOutput } from "./shared/print.ts";
import { endProgress } from "./shared/progress.ts";
import { listenForStop } from "./shared/stop-signal.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./commands/serve.ts")).serveCommand(),
  export: async () => (await import("./commands/export.ts")).exportCommand(),
  figures: async () => (await import("./commands/figures.ts")).figuresCommand(),
  analyze: async () => (await import("./commands/analyze/analyze.ts")).analyzeCommand(),
  trace: async () => (await import("./commands/trace/trace.ts")).traceCommand(),
  study: async () => (await import("./commands/study.ts")).studyCommand(),
  merge: async () => (await import("./commands/merge.ts")).mergeCommand(),
  compare: async () => (await import("./commands/compare.ts")).compareCommand(),
  causal: async () => (await import("./commands/causal.ts")).causalCommand(),
  translate: async () => (await import("./commands/translate.ts")).translateCommand(),
  score: async () => (await import("./commands/score.ts")).scoreCommand(),
  add: async () => (await import("./commands/add.ts")).addCommand(),
  models: async () => (await import("./commands/models.ts")).modelsCommand(),
  verify: async () => (await import("./commands/verify.ts")).verifyCommand(),
  probe: async () => (await import("./commands/probe/probe.ts")).probeCommand(),
  tagger: async () => (await import("./commands/tagger.ts")).taggerCommand(),
  diverge: async () => (await import("./commands/diverge/diverge.ts")).divergeCommand(),
  noise: async () => (await import("./commands/noise.ts")).noiseCommand(),
  reproduce: async () => (await import("./commands/reproduce.ts")).reproduceCommand(),
};

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<
  string,
  string
>;
const program = new Command("errata").description(description).version(version);
// Loading them all would nearly double the time to start. Help, and the hint for a mistyped name, need them all.
const asked = process.argv[2];
const needed = Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]] : Object.values(COMMANDS);
for (const load of needed) program.addCommand(await load());

watchOutput();
listenForStop();

try {
  // A bar that still runs would keep the process alive.
  await program.parseAsync().finally(endProgress);
} catch (error) {
  const plain = error instanceof UserError ? error : plainFileError(error);
  if (!plain) throw error;
  console.error(`error: ${withFlagNames(plain.message)}`);
  process.exitCode = 1;
}
