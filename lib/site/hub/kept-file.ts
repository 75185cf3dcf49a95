import pLimit from "p-limit";
import { UserError } from "../../base/errors.ts";
import type { ByteRange, ByteSource } from "../../model/checkpoint/byte-source.ts";
import { freeSeen } from "../free-seen.ts";
import type { ByteStore } from "./byte-store.ts";
import { listPieces, pieceKey } from "./pieces.ts";
import { lacking } from "./ranges.ts";

/** A reload loses at most this much of each request, and reading one row of a table reads this much. */
const PIECE_BYTES = 2 ** 21;

export type FetchRange = (range: ByteRange, take: (chunk: Uint8Array) => Promise<void>) => Promise<void>;

/** A file on the hub. What is read of it is downloaded once, and comes from the store from then on. */
export class KeptFile implements ByteSource {
  private pieces?: ByteRange[];
  private last?: { piece: ByteRange; bytes: Uint8Array };
  /** One read at a time, so that many small ones neither fetch nor hold the same piece twice. */
  private readonly inTurn = pLimit(1);

  constructor(
    readonly name: string,
    readonly size: number,
    private readonly store: ByteStore,
    private readonly key: string,
    private readonly fetchRange: FetchRange,
  ) {}

  /** What has yet to be downloaded of these. */
  async lacks(ranges: readonly ByteRange[]): Promise<ByteRange[]> {
    return lacking(ranges, (this.pieces ??= await listPieces(this.store, `${this.key}/`)));
  }

  /** Of a range that it lacks. If the download fails, what has come is kept. */
  async download(range: ByteRange, onBytes?: (count: number) => void): Promise<void> {
    const buffer = new Uint8Array(Math.min(PIECE_BYTES, range.end - range.start));
    let [start, filled] = [range.start, 0];
    const keep = async (): Promise<void> => {
      const [piece, bytes] = [{ start, end: start + filled }, buffer.subarray(0, filled)];
      [start, filled] = [piece.end, 0];
      await this.store.write(pieceKey(this.key, piece), bytes);
      this.pieces!.push(piece);
    };
    try {
      await this.fetchRange(range, async (chunk) => {
        for (let taken = 0; taken < chunk.length;) {
          const part = chunk.subarray(taken, taken + buffer.length - filled);
          buffer.set(part, filled);
          [taken, filled] = [taken + part.length, filled + part.length];
          if (filled === buffer.length) await keep();
        }
        onBytes?.(chunk.length);
        freeSeen(chunk);
      });
    } finally {
      if (filled > 0) await keep();
    }
  }

  readonly read = (offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> =>
    this.inTurn(async () => {
      const [bytes, end] = [new Uint8Array(length), offset + length];
      for (const gap of await this.lacks([{ start: offset, end }])) await this.download(gap);
      const touched = this.pieces!.filter((piece) => piece.end > offset && piece.start < end);
      for (const piece of touched.sort((a, b) => a.start - b.start)) {
        const from = Math.max(offset, piece.start);
        bytes.set((await this.load(piece)).subarray(from - piece.start, end - piece.start), from - offset);
      }
      return bytes;
    });

  private async load(piece: ByteRange): Promise<Uint8Array> {
    if (this.last?.piece === piece) return this.last.bytes;
    const bytes = await this.store.read(pieceKey(this.key, piece));
    if (!bytes)
      throw new UserError(`This browser cleared the download of ${this.name}, perhaps to make room. Try again.`);
    if (this.last) freeSeen(this.last.bytes);
    this.last = { piece, bytes };
    return bytes;
  }
}
