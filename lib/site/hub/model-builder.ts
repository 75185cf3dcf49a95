import { sum } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { megabytes } from "../../base/format.ts";
import { parseJson } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import { buildPack } from "../../model/build/build.ts";
import { buildDecoder } from "../../model/build/decoder.ts";
import type { Checkpoint } from "../../model/checkpoint/checkpoint.ts";
import { DEFAULT_CHECKPOINT } from "../../model/checkpoint/default-model.ts";
import { checkpointOf } from "../../model/checkpoint/folder.ts";
import type { HubCheckpoint } from "../../model/checkpoint/hub-checkpoint.ts";
import type { Runtime } from "../../model/engine/runtime.ts";
import { decoderFiles } from "../../model/pack/decoder-manifest.ts";
import { heldId } from "../../model/pack/held-id.ts";
import { decoderPath, manifestPath } from "../../model/pack/layout.ts";
import { allFiles, eachOnce, type PackFile, parseManifest } from "../../model/pack/manifest.ts";
import type { TaskKind } from "../../model/task.ts";
import type { WithLock } from "./build-lock.ts";
import { type ByteStore, writeJson } from "./byte-store.ts";
import { DraftStore } from "./draft-store.ts";
import type { DroppedFolder } from "./dropped-files.ts";
import { droppedRevision, folderBytes, openDropped } from "./dropped-folder.ts";
import { heldPack } from "./held-pack.ts";
import { HubClient, type HubOptions } from "./hub-client.ts";
import { HubDownload, type Place, WrongChecksum } from "./hub-download.ts";
import type { HubName } from "./hub-name.ts";
import { lengthOf } from "./ranges.ts";
import {
  downloadPrefix,
  HELD_PRECISION,
  type HeldRecord,
  readRecord,
  RECORD_VERSION,
  removeRecorded,
  writeRecord,
} from "./record.ts";
import { survey, type Survey } from "./survey.ts";

/** A Worker has 4 GB, and holds the weights twice while it loads them. */
const MOST_WEIGHTS = 1.8e9;

export type ModelSource = HubName | DroppedFolder;

export interface Inspection {
  /** A folder's revision takes a reading of all its weights. So this is only its name, and `add` gives its id. */
  id: string;
  /** Absent for a folder, whose `revision` is empty. */
  repository?: string;
  revision: string;
  family: string;
  kind: TaskKind;
  layers: number;
  heads: number;
  sources: string[];
  targets: string[];
  /** Of the whole download, and of what `add` downloads. They differ only for a translator from the hub. */
  bytes: number;
  encoderBytes: number;
  /** The room that `add` still needs. */
  neededBytes: number;
  fits: boolean;
  /** A sentence, if it does not fit. */
  whyNot?: string;
  licence?: string;
}

/** What the builder needs of the place that it runs in. */
export interface BuilderHost extends Omit<HubOptions, "onProgress"> {
  hub: string;
  store: ByteStore;
  withLock: WithLock;
  runtime(): Promise<Runtime>;
  /** Undefined if it is not known. */
  freeBytes(): Promise<number | undefined>;
}

type Listed = HubCheckpoint & { licence?: string };

function whyNoFit(name: string, { weights }: Survey, needed: number, free = Infinity): string | undefined {
  if (weights.pack > MOST_WEIGHTS)
    return `${name} would take ${megabytes(weights.pack)} MB of memory at 8 bits, which is more than a browser’s tab can load. Use errata add.`;
  if (needed <= free) return undefined;
  return `${name} needs ${megabytes(needed)} MB of storage, and this browser has ${megabytes(free)} MB left for the site. Remove a model or free some disk space.`;
}

const bytesOf = (files: readonly PackFile[]): number => sum(eachOnce(files).map(({ bytes }) => bytes));

/** Builds packs as `errata add` does, into a browser's store. Whatever stops it, a model is listed whole or not at all. */
export class ModelBuilder {
  private readonly downloads: DraftStore;
  private readonly found = new Map<string, Listed>();
  private readonly hub: HubClient;
  private onProgress?: OnProgress;

  /** It serves any number of inspections, and then one build, which takes over what they downloaded of its model. */
  constructor(private readonly host: BuilderHost) {
    this.downloads = new DraftStore(host.store);
    this.hub = new HubClient(host.hub, { ...host, onProgress: (progress) => this.onProgress?.(progress) });
  }

  async inspect(source: ModelSource, onProgress?: OnProgress): Promise<Inspection> {
    this.onProgress = onProgress;
    if ("files" in source) return (await this.inspectFolder(source)).inspection;
    return (await this.inspectOnHub(await this.find(source))).inspection;
  }

  /** Gives the model's id. A translator from the hub gets only its encoder. */
  async add(source: ModelSource, onProgress?: OnProgress): Promise<string> {
    this.onProgress = onProgress;
    return "files" in source ? this.addFolder(source) : this.addFromHub(await this.find(source));
  }

  async addDecoder(id: string, onProgress?: OnProgress): Promise<void> {
    this.onProgress = onProgress;
    await this.alone(id, async () => {
      const record = await readRecord(this.host.store, id);
      if (!record?.pack) throw new UserError(`This browser no longer holds ${id}. Add the model again.`);
      if (record.pack.decoder === "none") throw new UserError(`${id} has no decoder, so it cannot translate.`);
      if (record.pack.decoder === "held" || !record.hub) return;
      await this.downloads.commit(downloadPrefix(id));
      const download = this.downloadOf({
        repository: record.checkpoint,
        revision: record.revision,
        files: record.hub.files,
      });
      await this.fetchChecked(
        id,
        download,
        await download.everything(),
        "Downloading the decoder",
        record.hub.encoderBytes,
      );
      await this.finish(await this.withDecoder(record, await checkpointOf(download, record.revision)));
    });
  }

  /** A commit that the browser has begun needs no question to the hub. */
  private async find({ repository, reference = "main" }: HubName): Promise<Listed> {
    const begun = await readRecord(this.host.store, heldId(repository, reference)).catch(() => undefined);
    if (begun?.hub && begun.checkpoint === repository && begun.revision === reference)
      return { repository, revision: reference, files: begun.hub.files, licence: begun.hub.licence };
    const listed = this.found.get(`${repository}@${reference}`) ?? (await this.hub.find({ repository, reference }));
    this.found.set(`${repository}@${reference}`, listed).set(`${listed.repository}@${listed.revision}`, listed);
    return listed;
  }

  private downloadOf(listed: HubCheckpoint): HubDownload {
    return new HubDownload(
      this.hub,
      listed,
      this.downloads,
      downloadPrefix(heldId(listed.repository, listed.revision)),
    );
  }

  private async describe(
    found: Survey,
    facts: Pick<Inspection, "id" | "bytes" | "encoderBytes" | "neededBytes">,
  ): Promise<Inspection> {
    const { checkpoint, network, kind, sources, targets } = found;
    const { family, layers, heads } = network;
    const whyNot = whyNoFit(checkpoint.name, found, facts.neededBytes, await this.host.freeBytes());
    return {
      ...facts,
      revision: checkpoint.revision,
      family,
      kind,
      layers,
      heads,
      sources,
      targets,
      fits: !whyNot,
      whyNot,
    };
  }

  private async inspectFolder(dropped: DroppedFolder): Promise<{ inspection: Inspection; found: Survey }> {
    const folder = openDropped(dropped);
    const [found, bytes] = [await survey(folder, ""), await folderBytes(folder)];
    const neededBytes = found.weights.pack + found.weights.decoder;
    return {
      found,
      inspection: await this.describe(found, { id: folder.name, bytes, encoderBytes: bytes, neededBytes }),
    };
  }

  private async inspectOnHub(
    listed: Listed,
  ): Promise<{ inspection: Inspection; found: Survey; download: HubDownload; places: Place[] }> {
    const { repository, revision, licence } = listed;
    const id = heldId(repository, revision);
    // What another revision has stored under this id must not be read as this one's.
    await this.isHeld(id, revision);
    const download = this.downloadOf(listed);
    const found = await survey(download, revision);
    const [everything, small] = [await download.everything(), await download.smallBytes()];
    // A model with no decoder is downloaded whole, which lets its checksum be checked at once.
    const places = found.translates ? found.places : everything;
    const inspection = await this.describe(found, {
      id,
      bytes: small + download.sizeOf(everything),
      encoderBytes: small + download.sizeOf(places),
      neededBytes: lengthOf(await download.lacks(places)) + found.weights.pack,
    });
    return { inspection: { ...inspection, repository, licence }, found, download, places };
  }

  private addFromHub(listed: Listed): Promise<string> {
    const { repository, revision, files, licence } = listed;
    const id = heldId(repository, revision);
    return this.alone(id, async () => {
      if (await this.isHeld(id, revision)) return id;
      const { inspection, found, download, places } = await this.inspectOnHub(listed);
      const { bytes, encoderBytes, whyNot } = inspection;
      if (whyNot) throw new UserError(whyNot);
      const hub = { files, licence, bytes, encoderBytes };
      const record: HeldRecord = { version: RECORD_VERSION, id, checkpoint: repository, revision, hub };
      await writeRecord(this.host.store, record);
      await this.downloads.commit(downloadPrefix(id));
      await this.fetchChecked(id, download, places, `Downloading ${repository}`);
      await this.finish(await this.withPack(record, found));
      return id;
    });
  }

  /** Dropped files are gone after a reload, so the decoder is built at once, and a failed build keeps nothing. */
  private async addFolder(dropped: DroppedFolder): Promise<string> {
    const { inspection, found } = await this.inspectFolder(dropped);
    const revision = await droppedRevision(openDropped(dropped), this.onProgress);
    const checkpoint = { ...found.checkpoint, revision };
    const id = heldId(checkpoint.name, revision);
    return this.alone(id, async () => {
      if (await this.isHeld(id, revision)) return id;
      if (inspection.whyNot) throw new UserError(inspection.whyNot);
      const begun: HeldRecord = { version: RECORD_VERSION, id, checkpoint: checkpoint.name, revision };
      await writeRecord(this.host.store, begun);
      try {
        const record = await this.withPack(begun, { ...found, checkpoint });
        await this.finish(found.translates ? await this.withDecoder(record, checkpoint) : record);
      } catch (error) {
        await removeRecorded(this.host.store, id);
        throw error;
      }
      return id;
    });
  }

  private alone<T>(id: string, work: () => Promise<T>): Promise<T> {
    const stage = `Waiting for another tab, which is adding ${id}`;
    return this.host.withLock(id, work, () => this.onProgress?.({ stage, done: 0, total: 1, unit: "items" }));
  }

  private async isHeld(id: string, revision: string): Promise<boolean> {
    const record = await readRecord(this.host.store, id);
    if (record && record.revision !== revision)
      throw new UserError(`This browser holds another revision as ${id}. Remove that model first.`);
    return record?.pack !== undefined;
  }

  /** `before` of their bytes belong to an earlier stage, and are left out of the progress. */
  private async fetchChecked(
    id: string,
    download: HubDownload,
    places: Place[],
    stage: string,
    before = 0,
  ): Promise<void> {
    const earlier = Math.max(0, before - (await download.smallBytes()));
    await download.download(places, stage, ({ done, total, ...rest }) =>
      this.onProgress?.({ ...rest, done: Math.max(0, done - earlier), total: total - earlier }),
    );
    await download.check(this.onProgress).catch(async (error: unknown) => {
      if (error instanceof WrongChecksum) await removeRecorded(this.host.store, id);
      throw error;
    });
  }

  private async withPack(
    record: HeldRecord,
    { checkpoint, sources, targets, translates }: Survey,
  ): Promise<HeldRecord> {
    const { id, revision } = record;
    const manifest = await buildPack(checkpoint, {
      id,
      precision: HELD_PRECISION,
      isProven: revision === DEFAULT_CHECKPOINT.revision,
      store: heldPack(this.host.store, id),
      runtime: await this.host.runtime(),
      onProgress: this.onProgress,
    });
    await writeJson(this.host.store, manifestPath(id, HELD_PRECISION), manifest);
    const { kind, network } = manifest;
    const [bytes, decoder] = [bytesOf(allFiles(manifest)), translates ? "wanting" : "none"] as const;
    return {
      ...record,
      pack: { kind, layers: network.layers, heads: network.heads, sources, targets, bytes, decoder },
    };
  }

  private async withDecoder(record: HeldRecord, checkpoint: Checkpoint): Promise<HeldRecord> {
    const [{ id }, { store }] = [record, this.host];
    const stored = (await store.read(manifestPath(id, HELD_PRECISION))) ?? new Uint8Array();
    const manifest = parseManifest(parseJson(stored, `The pack of ${id}`));
    const options = { store: heldPack(store, id), runtime: await this.host.runtime(), onProgress: this.onProgress };
    const decoder = await buildDecoder(checkpoint, manifest, options);
    await writeJson(store, decoderPath(id, HELD_PRECISION), decoder);
    const bytes = bytesOf([...allFiles(manifest), ...decoderFiles(decoder)]);
    return { ...record, pack: { ...record.pack!, bytes, decoder: "held" } };
  }

  /** Lists the model, and lets go of its download if nothing more is to be built from it. */
  private async finish(record: HeldRecord): Promise<void> {
    const { store } = this.host;
    // It was written first, so if it is gone, the store was cleared on the way and the pack may lack files.
    if (!(await readRecord(store, record.id)))
      throw new UserError(`This browser cleared its storage while ${record.id} was being built. Add the model again.`);
    await writeRecord(store, record);
    if (record.pack?.decoder !== "wanting") await store.remove(downloadPrefix(record.id));
  }
}
