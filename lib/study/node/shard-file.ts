import { parseJson } from "../../base/parse.ts";
import { readBytes } from "../../node/files.ts";
import type { SummedStudy } from "../run.ts";
import type { ShardFile } from "../sums/merge.ts";
import { blocksOf, storeSums } from "../sums/stored.ts";

// A shard is one JSON object whose last key lists blocks in base64. For a wide model it is longer than a string can be,
// so the blocks are written and read one at a time.

const BLOCKS_KEY = ',"blocks":[';
const QUOTE = '"';

/** `rows` is the checksum of the spool beside it, if it has one. */
export function shardBytes({ study, sums, pack }: SummedStudy, rows?: string): Buffer {
  const start = JSON.stringify({ ...study, pack, rows, sums: storeSums(sums) }).slice(0, -1) + BLOCKS_KEY;
  const blocks = blocksOf(sums).map(({ buffer, byteOffset, length }, index) =>
    Buffer.from(`${index > 0 ? "," : ""}\n"${Buffer.from(buffer, byteOffset, length).toString("base64")}"`),
  );
  return Buffer.concat([Buffer.from(start), ...blocks, Buffer.from("]}\n")]);
}

function* decodeBlocks(bytes: Buffer): Generator<Uint8Array> {
  for (let open = bytes.indexOf(QUOTE); open >= 0;) {
    const close = bytes.indexOf(QUOTE, open + 1);
    if (close < 0) return;
    yield Buffer.from(bytes.toString("latin1", open + 1, close), "base64");
    open = bytes.indexOf(QUOTE, close + 1);
  }
}

export async function* readShards(paths: readonly string[]): AsyncGenerator<ShardFile> {
  for (const name of paths) {
    const { buffer, byteOffset, length } = await readBytes(name);
    const bytes = Buffer.from(buffer, byteOffset, length);
    const key = bytes.indexOf(BLOCKS_KEY);
    const start = key < 0 ? bytes : Buffer.concat([bytes.subarray(0, key), Buffer.from("}")]);
    const blocks = decodeBlocks(bytes.subarray(key < 0 ? length : key + BLOCKS_KEY.length));
    yield { name, json: parseJson(start, name), blocks };
  }
}
