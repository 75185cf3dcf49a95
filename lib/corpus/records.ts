import { UserError } from "../errors.ts";
import { MAX_RECORD_LENGTH, readLines } from "./lines.ts";
import type { PairFile } from "./pairs.ts";

/** Reads JSON lines and skips blank ones. `place` is as in "a.jsonl, line 3". */
export async function* readRecords(file: PairFile): AsyncGenerator<{ record: unknown; place: string }> {
  for await (const { number, text, fault } of readLines(file.bytes(), file.name, MAX_RECORD_LENGTH)) {
    const place = `${file.name}, line ${number}`;
    if (fault) throw new UserError(`${place}: ${fault}.`);
    if (text.trim() === "") continue;
    let record: unknown;
    try {
      record = JSON.parse(text);
    } catch (cause) {
      throw new UserError(`${place} is not JSON, or is cut short. Give one JSON object a line.`, { cause });
    }
    yield { record, place };
  }
}
