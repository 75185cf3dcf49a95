import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { checksum } from "../checksum.ts";
import { UserError } from "../errors.ts";
import { type BuildOptions, buildPack, type FileStore } from "../pack/build.ts";
import type { Checkpoint } from "../pack/checkpoint.ts";
import { filePath, manifestPath, packFolder } from "../pack/layout.ts";
import { allFiles, type Manifest, type PackFile, parseManifest, type Precision, PRECISIONS } from "../pack/manifest.ts";
import { readBytes, readJson, writeWhole } from "./files.ts";
import { errataHome } from "./home.ts";

/** The packs on this machine. */
export class ModelFolder implements FileStore {
  constructor(readonly root: string = join(errataHome(), "models")) {}

  readonly read = async (file: PackFile): Promise<Uint8Array> => {
    const path = join(this.root, filePath(file));
    const bytes = await readBytes(path);
    if ((await checksum(bytes)) !== file.sha256) {
      throw new UserError(`${path} is damaged. Delete it and run the command again to rebuild its pack.`);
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
    return parseManifest(await readJson(path), `The pack ${path}`);
  }

  /** Whether the pack is here, with each of its files at full length. */
  async isComplete(id: string, precision: Precision): Promise<boolean> {
    if (!this.precisions(id).includes(precision)) return false;
    return allFiles(await this.manifest(id, precision)).every(
      (file) => statSync(join(this.root, filePath(file)), { throwIfNoEntry: false })?.size === file.bytes,
    );
  }

  /** The manifest is written last, so a stopped build leaves no pack. */
  async add(checkpoint: Checkpoint, options: Omit<BuildOptions, "store">): Promise<Manifest> {
    const manifest = await buildPack(checkpoint, { ...options, store: this });
    await writeWhole(join(this.root, manifestPath(manifest.id, manifest.precision)), JSON.stringify(manifest));
    return manifest;
  }
}
