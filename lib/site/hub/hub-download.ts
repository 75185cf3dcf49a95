import pLimit from "p-limit";
import { sum } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { type ByteRange, type ByteSource, checksumInParts } from "../../model/checkpoint/byte-source.ts";
import { type CheckpointFolder, findWeights, SMALL_FILE } from "../../model/checkpoint/folder.ts";
import type { HubCheckpoint } from "../../model/checkpoint/hub-checkpoint.ts";
import type { PlacedTensor } from "../../model/checkpoint/tensor-file.ts";
import type { ByteStore } from "./byte-store.ts";
import type { HubClient } from "./hub-client.ts";
import { KeptFile } from "./kept-file.ts";
import { cutInto, lengthOf, merged } from "./ranges.ts";

/** NLLB's 2.5 GB take 40 requests, of the 3,000 that a visitor has in five minutes. */
const REQUEST_BYTES = 2 ** 26;
const REQUESTS_AT_ONCE = 4;
/** These are read before the user has seen a size. The largest tokenizers are half of this. */
const SMALL_FILE_BYTES = 64e6;

export type Place = PlacedTensor["place"];

/** A file's bytes are not those that the hub lists. */
export class WrongChecksum extends UserError {}

/** A checkpoint on the hub, whose bytes are kept in a store as they are read. */
export class HubDownload implements CheckpointFolder {
  readonly name: string;
  readonly available: string[];
  private readonly weights = new Map<string, KeptFile>();

  constructor(
    private readonly hub: HubClient,
    private readonly checkpoint: HubCheckpoint,
    private readonly store: ByteStore,
    private readonly prefix: string,
  ) {
    this.name = checkpoint.repository;
    this.available = Object.keys(checkpoint.files);
  }

  async open(file: string): Promise<ByteSource> {
    if (!SMALL_FILE.test(file)) return this.kept(file);
    const read: ByteSource["read"] = async (offset, length) => (await this.small(file)).slice(offset, offset + length);
    return { name: `${file} of ${this.name}`, size: this.checkpoint.files[file].bytes, read };
  }

  /** All of the weights. */
  async everything(): Promise<Place[]> {
    return (await findWeights(this)).files.map((name) => ({
      file: this.kept(name),
      start: 0,
      end: this.kept(name).size,
    }));
  }

  /** Of the small files that have been read. */
  async smallBytes(): Promise<number> {
    const read = await this.store.keys(this.prefix);
    return sum(
      this.available.map((file) => (read.includes(this.prefix + file) ? this.checkpoint.files[file].bytes : 0)),
    );
  }

  /** How many bytes these places cover. */
  sizeOf(places: readonly Place[]): number {
    return sum(this.byFile(places).map(([, ranges]) => lengthOf(ranges)));
  }

  /** What has yet to be downloaded of them, a request each. */
  async lacks(places: readonly Place[]): Promise<(ByteRange & { file: KeptFile })[]> {
    const requests = this.byFile(places).map(async ([file, ranges]) =>
      (await file.lacks(ranges)).flatMap((gap) => cutInto(gap, REQUEST_BYTES).map((range) => ({ ...range, file }))),
    );
    return (await Promise.all(requests)).flat();
  }

  async download(places: readonly Place[], stage: string, onProgress?: OnProgress): Promise<void> {
    const [requests, total] = [await this.lacks(places), this.sizeOf(places)];
    let done = total - lengthOf(requests);
    const onBytes = (count: number): void => onProgress?.({ stage, done: (done += count), total, unit: "bytes" });
    const [inTurn, failures] = [pLimit(REQUESTS_AT_ONCE), [] as unknown[]];
    // After a failure no request starts, and those under way end first, so that nothing is written later.
    async function ask({ file, ...range }: (typeof requests)[number]): Promise<void> {
      if (failures.length === 0) await file.download(range, onBytes).catch((error: unknown) => failures.push(error));
    }
    await Promise.all(requests.map((request) => inTurn(ask, request)));
    if (failures.length > 0) throw failures[0];
  }

  /** The hub gives the checksum of a whole file and of no part, so only the files that are here whole can be checked. */
  async check(onProgress?: OnProgress): Promise<void> {
    for (const [name, file] of this.weights) {
      const { sha256 } = this.checkpoint.files[name];
      if (!sha256 || (await file.lacks([{ start: 0, end: file.size }])).length > 0) continue;
      const tell = (done: number): void =>
        onProgress?.({ stage: `Checking ${name}`, done, total: file.size, unit: "bytes" });
      if ((await checksumInParts(file, tell)) !== sha256)
        throw new WrongChecksum(`${file.name} came with the wrong checksum, so the model was discarded. Add it again.`);
    }
  }

  private byFile(places: readonly Place[]): [KeptFile, ByteRange[]][] {
    return [...this.weights.values()].map((kept) => [kept, merged(places.filter(({ file }) => file === kept))]);
  }

  private kept(name: string): KeptFile {
    const { hub, checkpoint, store, prefix } = this;
    const file =
      this.weights.get(name) ??
      new KeptFile(`${name} of ${this.name}`, checkpoint.files[name].bytes, store, prefix + name, (range, take) =>
        hub.readRange(checkpoint, name, range, take),
      );
    this.weights.set(name, file);
    return file;
  }

  private async small(file: string): Promise<Uint8Array<ArrayBuffer>> {
    const kept = await this.store.read(this.prefix + file);
    if (kept) return kept;
    if (this.checkpoint.files[file].bytes > SMALL_FILE_BYTES)
      throw new UserError(
        `${file} of ${this.name} is over ${SMALL_FILE_BYTES / 1e6} MB, which is too large for such a file.`,
      );
    const bytes = await this.hub.readFile(this.checkpoint, file);
    await this.store.write(this.prefix + file, bytes);
    return bytes;
  }
}
