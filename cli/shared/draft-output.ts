import { constants, statSync } from "node:fs";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { fileError, followLink, moveOnto } from "../../lib/node/files.ts";

/** How far a draft reaches: in the input's items and lines, and in its own bytes. `counts` are for the summary. */
export const streamStateSchema = z.object({
  done: z.int(),
  line: z.int(),
  bytes: z.int(),
  /** Of the command's further outputs, if it has any. */
  otherBytes: z.array(z.int()).default([]),
  counts: z.record(z.string(), z.number()),
});

/** An output that grows in a draft, and takes its own name only when it is whole. */
export class DraftOutput {
  /** How much of the draft is sound. A kill may have left more, which is written over. */
  bytes = 0;

  constructor(
    private readonly draft: string,
    private readonly path: string,
  ) {}

  /** Throws a RangeError if the draft has lost some of them. */
  goOnFrom(bytes: number): void {
    const size = statSync(this.draft, { throwIfNoEntry: false })?.size ?? 0;
    if (size < bytes) throw new RangeError("Its output is cut short.");
    this.bytes = bytes;
  }

  /** Writes by position, so that two runs of one job at once write the same bytes to the same places. */
  async add(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    await this.change(async (file) => {
      for (let done = 0; done < bytes.length;) {
        done += (await file.write(bytes, done, bytes.length - done, this.bytes + done)).bytesWritten;
      }
    });
    this.bytes += bytes.length;
  }

  async finish(): Promise<void> {
    await this.change((file) => file.truncate(this.bytes));
    await moveOnto(this.draft, await followLink(this.path)).catch((error: unknown) =>
      Promise.reject(fileError(`write ${this.path}`, error)),
    );
  }

  private async change(work: (file: FileHandle) => Promise<void>): Promise<void> {
    try {
      await mkdir(dirname(this.draft), { recursive: true });
      const file = await open(this.draft, constants.O_WRONLY | constants.O_CREAT);
      await work(file)
        .then(() => file.sync())
        .finally(() => file.close());
    } catch (error) {
      throw fileError(`write ${this.path}`, error);
    }
  }
}
