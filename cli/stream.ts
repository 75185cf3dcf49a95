import { join } from "node:path";
import type { Command } from "commander";
import { DraftOutput, streamStateSchema } from "../lib/node/draft-output.ts";
import { checkOutput, type OutputKind } from "../lib/node/outputs.ts";
import type { UnfinishedWork } from "../lib/node/unfinished-work.ts";
import { forceOption } from "./options.ts";
import { print, readerLeft } from "./print.ts";
import { endProgress, showProgress } from "./progress.ts";
import { HOW_TO_GO_ON } from "./stop-signal.ts";
import { openUnfinished } from "./unfinished.ts";

export interface StreamFlags {
  out?: string;
  force?: boolean;
}

/** The output for some consecutive items of the input. */
export interface Piece {
  text: string;
  items: number;
  /** The input's line of the last of them. */
  line: number;
}

/** What a stream's pieces are made with. */
export interface Run<Count extends string> {
  /** How many items an earlier run did. */
  skipped: number;
  /** For the summary. Add to them before yielding a piece; they go on from an earlier run's. */
  counts: Record<Count, number>;
  work?: UnfinishedWork;
  /** Moves the progress bar ahead of the pieces. It takes the items that this run has done. */
  onDone(items: number): void;
}

/** A command that turns a corpus into lines, in order. */
export interface Stream<Count extends string> {
  /** As the progress bar names it. */
  stage: string;
  input: { name: string; count: number };
  counts: Record<Count, number>;
  pieces(run: Run<Count>): AsyncIterable<Piece>;
}

/** A file for a stream, which it can go on with after a stop. */
export interface StreamFile {
  path: string;
  check(): Promise<void>;
}

export function withStreamFlags(command: Command): Command {
  return command
    .option("--out <file>", "write here, not to standard output; the same command then goes on after a stop")
    .addOption(forceOption());
}

/** Call it before any model is loaded, so that a wrong path is refused at once. */
export async function streamFile(
  { out: path, force }: StreamFlags,
  kind: OutputKind,
  inputs: readonly (string | undefined)[],
): Promise<StreamFile | undefined> {
  if (path === undefined || path === "-") return undefined;
  const check = (): Promise<void> => checkOutput(path, kind, { inputs, force });
  await check();
  return { path, check };
}

/** Until the function that it gives is called, any end of the process prints this notice. */
export function sayAtExit(notice: () => string | false): () => void {
  function say(): void {
    endProgress();
    const text = notice();
    if (text) console.error(text);
  }
  process.on("exit", say);
  return () => void process.off("exit", say);
}

function reached(line: number, { name }: Stream<string>["input"]): string {
  return line > 0 ? `Stopped after line ${line} of ${name}.` : `Stopped at the start of ${name}.`;
}

function progressOf({ stage, input }: Stream<string>, skipped: number): (items: number) => void {
  return (items) => showProgress({ stage, done: skipped + items, total: input.count, unit: "items" });
}

/** Gives the counts, or null if standard output did not take it all. */
export async function printStream<Count extends string>(stream: Stream<Count>): Promise<Record<Count, number> | null> {
  const counts = { ...stream.counts };
  // On a terminal, the lines themselves would break into the bar.
  const onDone = process.stdout.isTTY ? () => undefined : progressOf(stream, 0);
  let [done, line] = [0, 0];
  const finished = sayAtExit(
    () => !readerLeft() && `${reached(line, stream.input)} The output is whole only up to there.`,
  );
  for await (const piece of stream.pieces({ skipped: 0, counts, onDone })) {
    if (!(await print(piece.text))) return null;
    [done, line] = [done + piece.items, piece.line];
    onDone(done);
  }
  finished();
  endProgress();
  return counts;
}

/** Saves after every piece. */
async function writeStream<Count extends string>(
  stream: Stream<Count>,
  { path, check }: StreamFile,
  job: object,
): Promise<Record<Count, number>> {
  const work = await openUnfinished(path, job);
  const output = new DraftOutput(join(work.folder, "output"), path);
  const counts = { ...stream.counts };
  let [done, line] = [0, 0];
  work.restore(streamStateSchema, (state) => {
    ({ done, line } = state);
    Object.assign(counts, state.counts);
    output.goOnFrom(state.bytes);
  });
  const skipped = done;
  const onDone = progressOf(stream, skipped);
  const finished = sayAtExit(() => `${reached(line, stream.input)} ${path} is not written yet. ${HOW_TO_GO_ON}`);
  for await (const piece of stream.pieces({ skipped, counts, work, onDone })) {
    await output.add(piece.text);
    await work.save({ done: done + piece.items, line: piece.line, bytes: output.bytes, counts });
    [done, line] = [done + piece.items, piece.line];
    onDone(done - skipped);
  }
  // Another file may have come there in the meantime.
  await check();
  await output.finish();
  finished();
  await work.discard();
  endProgress();
  console.error(`Wrote ${path}`);
  return counts;
}

/** Writes to the file if there is one, and else prints. `job` gives all that decides the output. */
export async function runStream<Count extends string>(
  stream: Stream<Count>,
  file: StreamFile | undefined,
  job: () => Promise<object>,
): Promise<Record<Count, number> | null> {
  return file ? writeStream(stream, file, await job()) : printStream(stream);
}
