import { createReadStream } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../lib/base/errors.ts";
import type { SavedWork } from "../../lib/base/saved-work.ts";
import { fileChecksum, writeWhole } from "../../lib/node/files.ts";
import type { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import { openSpool, type Spool, spoolLine } from "../../lib/study/rows/node/spool.ts";
import type { ErrorRow } from "../../lib/study/rows/row.ts";
import { DraftOutput } from "./draft-output.ts";
import { jsonLinesKind } from "./outputs.ts";

/** How much text waits in memory before it goes to the draft. */
const MOST_WAITING = 2 ** 20;

export const SHARD_SPOOL = jsonLinesKind("a shard's rows", ["version", "heads"]);

export function spoolBeside(shard: string): string {
  return `${shard}.rows`;
}

/** A study's saved work, with its rows so far. A save records how far they reach, so a kill repeats none and loses none. */
export class RowDraft implements SavedWork {
  private readonly path: string;
  private readonly draft: DraftOutput;

  /** `waiting` starts as the spool's header. */
  constructor(
    private readonly work: UnfinishedWork,
    private waiting: string,
  ) {
    this.path = join(work.folder, "rows.jsonl");
    this.draft = new DraftOutput(this.path, this.path);
  }

  readonly add = async (rows: ErrorRow[]): Promise<void> => {
    this.waiting += rows.map(spoolLine).join("");
    if (this.waiting.length > MOST_WAITING) await this.flush();
  };

  restore<State>(schema: z.ZodType<State>, use: (state: State, blocks: Iterator<Uint8Array>) => void): void {
    this.work.restore(z.intersection(schema, z.object({ rowBytes: z.int() })), (state, blocks) => {
      this.draft.goOnFrom(state.rowBytes);
      this.waiting = "";
      use(state, blocks);
    });
  }

  isDue(): boolean {
    return this.work.isDue();
  }

  async save(...[state, options]: Parameters<SavedWork["save"]>): Promise<void> {
    await this.flush();
    await this.work.save({ ...state, rowBytes: this.draft.bytes }, options);
  }

  async open(): Promise<Spool> {
    await this.flush();
    return openSpool(this.path, this.draft.bytes);
  }

  /** Keeps the rows for `errata merge`, and gives their checksum. */
  async keepBeside(shard: string): Promise<string> {
    await this.flush();
    await writeWhole(spoolBeside(shard), createReadStream(this.path, { end: this.draft.bytes - 1 }));
    return fileChecksum(spoolBeside(shard));
  }

  private async flush(): Promise<void> {
    await this.draft.add(this.waiting);
    this.waiting = "";
  }
}

/** `checksum` is the one that the shard records. */
export async function openShardSpool(shard: string, checksum: string | undefined): Promise<Spool> {
  if (checksum === undefined)
    throw new UserError(`${shard} kept no rows. Run that shard again with the same flags for rows and states.`);
  const path = spoolBeside(shard);
  if ((await fileChecksum(path)) === checksum) return openSpool(path);
  throw new UserError(`${path} is damaged, or of another run than ${shard}. Run that shard again.`);
}
