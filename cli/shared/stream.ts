import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import { DraftOutput, streamStateSchema } from "./draft-output.ts";
import { forceOption } from "./options.ts";
import { checkOutput, type OutputKind } from "./outputs.ts";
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
  /** For each of the stream's other files. */
  others?: string[];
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
  /** Files that are written beside the main output. */
  others?: StreamFile[];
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

async function addEach(outputs: DraftOutput[], texts: string[] = []): Promise<void> {
  for (const [index, output] of outputs.entries()) await output.add(texts[index]);
}

async function finishEach(outputs: DraftOutput[], files: StreamFile[]): Promise<void> {
  // Another file may have come there in the meantime.
  for (const { check } of files) await check();
  for (const output of outputs) await output.finish();
  endProgress();
  for (const { path } of files) console.error(`Wrote ${path}`);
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
  const others = stream.others ?? [];
  const drafts = others.map(({ path }) => `${path}.${process.pid}.draft`);
  const outputs = others.map(({ path }, index) => new DraftOutput(drafts[index], path));
  process.on("exit", () => drafts.forEach((draft) => rmSync(draft, { force: true })));
  for await (const piece of stream.pieces({ skipped: 0, counts, onDone })) {
    if (!(await print(piece.text))) return null;
    await addEach(outputs, piece.others);
    [done, line] = [done + piece.items, piece.line];
    onDone(done);
  }
  await finishEach(outputs, others);
  finished();
  return counts;
}

/** Saves after every piece. */
async function writeStream<Count extends string>(
  stream: Stream<Count>,
  file: StreamFile,
  job: object,
): Promise<Record<Count, number>> {
  const { path } = file;
  const files = [file, ...(stream.others ?? [])];
  const work = await openUnfinished(path, job);
  const outputs = files.map((one, index) => new DraftOutput(join(work.folder, `output${index || ""}`), one.path));
  const counts = { ...stream.counts };
  let [done, line] = [0, 0];
  work.restore(streamStateSchema, (state) => {
    ({ done, line } = state);
    Object.assign(counts, state.counts);
    [state.bytes, ...state.otherBytes].forEach((bytes, index) => outputs[index].goOnFrom(bytes));
  });
  const skipped = done;
  const onDone = progressOf(stream, skipped);
  const finished = sayAtExit(() => `${reached(line, stream.input)} ${path} is not written yet. ${HOW_TO_GO_ON}`);
  for await (const piece of stream.pieces({ skipped, counts, work, onDone })) {
    await addEach(outputs, [piece.text, ...(piece.others ?? [])]);
    const [bytes, ...otherBytes] = outputs.map((output) => output.bytes);
    await work.save({ done: done + piece.items, line: piece.line, bytes, otherBytes, counts });
    [done, line] = [done + piece.items, piece.line];
    onDone(done - skipped);
  }
  await finishEach(outputs, files);
  finished();
  await work.discard();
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
