import { existsSync, readdirSync, statSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { checksum } from "../../base/checksum.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { parseJson } from "../../base/parse.ts";
import { fileError, readBytes, readJson, writeWhole } from "../../node/files.ts";
import { errataHome } from "../../node/home.ts";
import { withLock } from "../../node/lock.ts";
import { type BuildOptions, buildPack } from "../build/build.ts";
import { buildDecoder, hasDecoder } from "../build/decoder.ts";
import type { FileStore } from "../build/writer.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { decoderFiles, type DecoderManifest, parseDecoderManifest } from "../pack/decoder-manifest.ts";
import {
  decoderPath,
  filePath,
  FILES_FOLDER,
  LEARNED_KINDS,
  learnedFolder,
  manifestPath,
  originPath,
  packFolder,
} from "../pack/layout.ts";
import {
  allFiles,
  type Manifest,
  PACK_VERSION,
  type PackFile,
  parseManifest,
  type Precision,
  PRECISIONS,
} from "../pack/manifest.ts";
import { splitVariantId } from "../pack/variant.ts";

class DamagedManifest extends UserError {}

/** Not `errata models remove`, which would take the model's probes and studies too. */
function remedyFor(id: string): string {
  const { model, variant } = splitVariantId(id);
  if (id === DEFAULT_MODEL) return "Delete that file, and the pack is built again on next use.";
  const named = id === model ? `the id ${id}` : `the variant name ${variant}, unless the variant comes with Errata`;
  return `Delete that file, and run errata add again with ${named}. Its probes and studies stay.`;
}

/** The packs on this machine. */
export class ModelFolder implements FileStore {
  constructor(readonly root: string = join(errataHome(), "models")) {}

  readonly read = async (file: PackFile): Promise<Uint8Array> => {
    const path = join(this.root, filePath(file));
    const bytes = await readBytes(path);
    if ((await checksum(bytes)) !== file.sha256) {
      throw new UserError(
        `${path} is damaged. Delete it and run the command again; for a model that you added, errata add.`,
      );
    }
    return bytes;
  };

  write(file: PackFile, bytes: Uint8Array): Promise<void> {
    return writeWhole(join(this.root, filePath(file)), bytes);
  }

  ids(): string[] {
    const packs = join(this.root, packFolder(""));
    return existsSync(packs) ? readdirSync(packs).filter((id) => this.precisions(id).length > 0) : [];
  }

  precisions(id: string): Precision[] {
    return PRECISIONS.filter((precision) => existsSync(join(this.root, manifestPath(id, precision))));
  }

  async manifest(id: string, precision: Precision): Promise<Manifest> {
    const path = join(this.root, manifestPath(id, precision));
    const [bytes, what] = [await readBytes(path), `The pack ${path}`];
    let json: unknown;
    try {
      return parseManifest((json = parseJson(bytes, what)), what);
    } catch (error) {
      // A later release's is not damaged, and has its own remedy.
      if (Number((json as Partial<Manifest> | undefined)?.version) > PACK_VERSION) throw error;
      throw new DamagedManifest(`${messageOf(error)} ${remedyFor(id)}`, { cause: error });
    }
  }

  /** For what every precision of a model shares: its checkpoint, revision and languages. */
  anyManifest(id: string): Promise<Manifest> {
    return this.manifest(id, this.precisions(id)[0]);
  }

  async decoderManifest(id: string, precision: Precision): Promise<DecoderManifest> {
    const path = join(this.root, decoderPath(id, precision));
    return parseDecoderManifest(await readJson(path), `The decoder ${path}`);
  }

  /** Whether the pack is here, with a sound manifest and each of its files at full length. */
  async isComplete(id: string, precision: Precision): Promise<boolean> {
    if (!this.precisions(id).includes(precision)) return false;
    try {
      return this.hasAll(allFiles(await this.manifest(id, precision)));
    } catch (error) {
      if (error instanceof DamagedManifest) return false;
      throw error;
    }
  }

  /** Whether it is also built as this release would: an 8-bit pack of version 1 is slower, and was never measured. */
  async isCurrent(id: string, precision: Precision): Promise<boolean> {
    if (!(await this.isComplete(id, precision))) return false;
    return precision === "fp32" || (await this.manifest(id, precision)).version === PACK_VERSION;
  }

  /** A decoder whose manifest cannot be read is built again, as a missing one is. */
  async isDecoderComplete(id: string, precision: Precision): Promise<boolean> {
    const manifest = await this.decoderManifest(id, precision).catch(() => null);
    return manifest !== null && this.hasAll(decoderFiles(manifest));
  }

  /** Builds a pack and its decoder. The pack's manifest is written last, so a stopped or failed build adds nothing. */
  add(checkpoint: Checkpoint, options: Omit<BuildOptions, "store">): Promise<Manifest> {
    const { id, precision } = options;
    return this.change(async () => {
      const manifest = await buildPack(checkpoint, { ...options, store: this });
      try {
        if (hasDecoder(checkpoint)) await this.writeDecoder(checkpoint, manifest, options);
        await writeWhole(join(this.root, manifestPath(id, precision)), JSON.stringify(manifest));
      } catch (error) {
        // It would keep its files from being cleared away.
        if (!this.precisions(id).includes(precision))
          await rm(join(this.root, decoderPath(id, precision)), { force: true });
        throw error;
      }
      return manifest;
    });
  }

  /** Builds the decoder of a pack that is here, if the checkpoint has one. */
  async addDecoder(checkpoint: Checkpoint, options: Omit<BuildOptions, "store">): Promise<void> {
    if (!hasDecoder(checkpoint)) return;
    await this.change(async () =>
      this.writeDecoder(checkpoint, await this.manifest(options.id, options.precision), options),
    );
  }

  private async writeDecoder(
    checkpoint: Checkpoint,
    pack: Manifest,
    options: Omit<BuildOptions, "store">,
  ): Promise<void> {
    const { id, precision } = options;
    const base = splitVariantId(id).model;
    const decoder =
      checkpoint.keepsDecoder && (await this.isDecoderComplete(base, precision))
        ? { ...(await this.decoderManifest(base, precision)), id, revision: checkpoint.revision }
        : await buildDecoder(checkpoint, pack, { ...options, store: this });
    await writeWhole(join(this.root, decoderPath(id, precision)), JSON.stringify(decoder));
  }

  /** Removes a model's packs, probes and studies. A file that another pack also uses stays. */
  remove(id: string): Promise<void> {
    const paths = [packFolder(id), ...LEARNED_KINDS.map((kind) => learnedFolder(kind, id)), originPath(id)];
    return this.change(async () => {
      for (const path of paths) await rm(join(this.root, path), { recursive: true, force: true });
    });
  }

  hasAll(files: readonly PackFile[]): boolean {
    return files.every(
      (file) => statSync(join(this.root, filePath(file)), { throwIfNoEntry: false })?.size === file.bytes,
    );
  }

  /** One change at a time, so that what one process clears away is never what another has just written. */
  async change<T>(work: () => Promise<T>): Promise<T> {
    const files = join(this.root, FILES_FOLDER);
    try {
      await mkdir(files, { recursive: true });
      return await withLock(files, () => work().finally(() => this.removeUnusedFiles()));
    } catch (error) {
      throw (error as NodeJS.ErrnoException).syscall ? fileError(`change ${this.root}`, error) : error;
    }
  }

  /** Manifests are searched as text, so one that this release cannot parse still keeps its files. */
  private async removeUnusedFiles(): Promise<void> {
    const [packs, files] = [packFolder(""), FILES_FOLDER].map((folder) => join(this.root, folder));
    const used = new Set<string>();
    for (const name of existsSync(packs) ? readdirSync(packs, { recursive: true, encoding: "utf8" }) : []) {
      if (!name.endsWith(".json") || !statSync(join(packs, name)).isFile()) continue;
      for (const [sha256] of (await readFile(join(packs, name), "utf8")).matchAll(/[0-9a-f]{64}/g)) used.add(sha256);
    }
    for (const name of readdirSync(files)) {
      if (/^[0-9a-f]{64}\.bin/.test(name) && !used.has(basename(name, ".bin"))) await rm(join(files, name));
    }
  }
}
