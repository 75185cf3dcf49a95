#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { UserError } from "../lib/base/errors.ts";
import { plainFileError } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { watchOutput } from "./print.ts";
import { endProgress } from "./progress.ts";
import { listenForStop } from "./stop-signal.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import("./serve.ts")).serveCommand(),
  export: async () => (await import("./export.ts")).exportCommand(),
  figures: async () => (await import("./figures.ts")).figuresCommand(),
  analyze: async () => (await import("./analyze.ts")).analyzeCommand(),
  study: async () => (await import("./study.ts")).studyCommand(),
  merge: async () => (await import("./merge.ts")).mergeCommand(),
  causal: async () => (await import("./causal.ts")).causalCommand(),
  translate: async () => (await import("./translate.ts")).translateCommand(),
  score: async () => (await import("./score.ts")).scoreCommand(),
  add: async () => (await import("./add.ts")).addCommand(),
  models: async () => (await import("./models.ts")).modelsCommand(),
  verify: async () => (await import("./verify.ts")).verifyCommand(),
  probe: async () => (await import("./probe.ts")).probeCommand(),
  tagger: async () => (await import("./tagger.ts")).taggerCommand(),
  diverge: async () => (await import("./diverge.ts")).divergeCommand(),
  noise: async () => (await import("./noise.ts")).noiseCommand(),
  reproduce: async () => (await import("./reproduce.ts")).reproduceCommand(),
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
  console.error(`error: ${plain.message}`);
  process.exitCode = 1;
}
