import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { fileError } from "../../lib/node/files.ts";
import { endProgress } from "./progress.ts";

let failure: NodeJS.ErrnoException | undefined;

/** A reader such as `head` may leave early, which is no failure. */
export function readerLeft(): boolean {
  return failure?.code === "EPIPE";
}

/** Makes any failed write to standard output, `console.log`'s included, end the command with a message and 1. */
export function watchOutput(): void {
  const output: NodeJS.WritableStream = process.stdout;
  if (!(output instanceof Socket)) {
    // For a file, Node's own takes a short write for a whole one.
    process.stdout._write = (chunk: Buffer, _, done) => {
      try {
        if (!failure) writeFileSync(process.stdout.fd, chunk);
      } catch (error) {
        failure = error as NodeJS.ErrnoException;
      }
      done(failure);
    };
  }
  process.stdout.on("error", (error) => (failure ??= error));
  // A closed terminal must not keep a command from saving its work.
  process.stderr.on("error", () => undefined);
  process.on("exit", () => {
    if (!failure || readerLeft()) return;
    endProgress();
    console.error(`error: ${fileError("write standard output", failure).message} The output is incomplete.`);
    process.exitCode ||= 1;
  });
}

/** Writes to standard output, waiting for a slow reader. False if the write failed or the reader has left. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve) =>
    process.stdout.write(text, (error) => {
      failure ??= error ?? undefined;
      resolve(!failure);
    }),
  );
}
