import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, constants, createReadStream, openSync, read, unlinkSync } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../base/errors.ts";
import { languageName } from "../../base/format.ts";
import type { OnProgress } from "../../base/progress.ts";
import { downloadFile } from "../../node/download.ts";
import { fileChecksum, fileError } from "../../node/files.ts";
import { errataHome, packagePath } from "../../node/home.ts";
import { knownLanguage, type Language } from "../../text/languages.ts";
import type { Corpus } from "../corpus.ts";
import type { CorpusEntry, ReadOptions } from "../entry.ts";
import type { KnownFile } from "../lines/line-file.ts";
import { publicFile, type PublicFile, upstreamUrl } from "../public-files.ts";
import { publicCorpus, publicNames } from "../public.ts";
import { readCorpus } from "../read.ts";
import type { Reading } from "../reading.ts";

export interface ReadingHooks {
  /** Reports downloads. */
  onProgress?: OnProgress;
  /** Told what was read from each file. */
  onReading?: (reading: Reading) => void;
}

export interface CorpusOptions extends ReadOptions, ReadingHooks {
  /** Makes the corpus learners' text, and names the file that corrects it line for line. */
  corrected?: string;
}

export interface Source extends KnownFile {
  bytes(): AsyncIterable<Uint8Array>;
  corrections?: Source;
  /** Its sets of minimal pairs in order, each with its last line. */
  sets?: { name: string; lastLine: number }[];
}

const CHUNK_BYTES = 65_536;
const LINE_FEED = 10;

/** Opens a path, "-" for standard input, or a public corpus by name. It reads all once, so a bad file fails here. */
export async function openCorpus(source: string, options: CorpusOptions = {}): Promise<Corpus> {
  const language = languageOf(source, options);
  const [file, corrected] = await findSources([source, options.corrected], options.onProgress);
  const corpus = await readCorpus(file, { ...options, language }, corrected);
  options.onReading?.(corpus.reading);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for (const part of [file, corrected ?? file.corrections]) if (part) yield* part.bytes();
  }
  async function* withSets(): AsyncGenerator<CorpusEntry> {
    for await (const entry of corpus.entries()) {
      const set = file.sets!.find(({ lastLine }) => entry.line <= lastLine)?.name;
      yield entry.kind === "pair" ? { ...entry, set } : entry;
    }
  }
  return { ...corpus, ...(file.sets && { entries: withSets }), sha256: await checksum(bytes()) };
}

async function setsOf(paths: readonly string[]): Promise<Source["sets"]> {
  const texts = await Promise.all(paths.map((path) => readFile(path, "utf8")));
  let lines = 0;
  return paths.map((path, index) => ({
    name: basename(path, extname(path)),
    lastLine: (lines += texts[index].replace(/\n$/, "").split("\n").length),
  }));
}

function languageOf(source: string, { language: wanted, anyLanguage }: CorpusOptions): Language | undefined {
  const own = publicCorpus(source)?.language;
  if (own && wanted && own !== wanted && !anyLanguage) {
    const names = publicNames(source, wanted);
    throw new UserError(
      `${source} is in ${languageName(own)}. The public corpora in ${languageName(wanted)} are: ${names.join(", ")}.`,
    );
  }
  return wanted ?? knownLanguage(own);
}

/** REALEC's development set from MultiGED-2023 (CC BY-SA 4.0), for `readWordLabels`. No study can use it, so it has no name. */
export async function findRealec(onProgress?: OnProgress): Promise<Source> {
  const path = await obtain(publicFile("multiged/en_realec_dev.tsv"), onProgress);
  return { name: "realec", language: "en", bytes: () => readFiles([path]) };
}

/** The bytes of a path, "-" or a public corpus, to be read any number of times. */
export async function findSource(source: string, onProgress?: OnProgress): Promise<Source> {
  if (source === "-") return { name: "standard input", bytes: await spool(process.stdin) };
  const corpus = publicCorpus(source);
  if (!corpus) return fileSource(source);
  const paths = corpus.shipped ? [packagePath("public", corpus.shipped)] : [];
  for (const file of corpus.files) paths.push(await obtain(file, onProgress));
  const { format, language, misaligned, hasErrors, credit, measureOnly } = corpus;
  const corrections = corpus.corrections && (await obtain(corpus.corrections, onProgress));
  return {
    ...{ name: source, format, language, misaligned, hasErrors, bytes: () => readFiles(paths) },
    ...(corpus.filesAreSets && { sets: await setsOf(paths) }),
    ...(measureOnly && { terms: `${credit}: measure on it, but train nothing on it that you share or sell` }),
    ...(corrections && { corrections: { name: "its corrections", format, bytes: () => readFiles([corrections]) } }),
  };
}

/** The same for several, of which any that is not named is left out. */
export async function findSources(sources: (string | undefined)[], onProgress?: OnProgress): Promise<Source[]> {
  if (sources.filter((source) => source === "-").length > 1) {
    throw new UserError("Only one of the files can be standard input.");
  }
  const found: Source[] = [];
  for (const source of sources) if (source !== undefined) found.push(await findSource(source, onProgress));
  return found;
}

async function fileSource(path: string): Promise<Source> {
  await access(path, constants.R_OK).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ENOENT") throw fileError(`read ${path}`, cause);
    const names = publicNames(path).join(", ");
    throw new UserError(`There is no file ${path}, and no public corpus of that name (${names}).`, { cause });
  });
  const stats = await stat(path);
  if (stats.isDirectory()) throw new UserError(`${path} is a folder. Name a corpus file in it.`);
  return { name: basename(path), bytes: stats.isFile() ? () => readFiles([path]) : await spool(readFiles([path])) };
}

/** The path of a public file, with its checksum verified. */
export async function obtain(file: PublicFile, onProgress?: OnProgress): Promise<string> {
  const folder = process.env.ERRATA_DATA;
  if (!folder) {
    const path = join(errataHome(), "corpora", file.path);
    await downloadFile({ url: upstreamUrl(file), path, sha256: file.sha256, bytes: file.bytes, onProgress });
    return path;
  }
  const path = join(folder, file.path);
  const remedy = `Put ${upstreamUrl(file)} there, or unset ERRATA_DATA to download it.`;
  const sha256 = await fileChecksum(path).catch((cause: Error) => {
    throw new UserError(`${cause.message} ${remedy}`, { cause });
  });
  if (sha256 !== file.sha256) throw new UserError(`${path} has the wrong checksum. ${remedy}`);
  return path;
}

/** Keeps a pipe's bytes for several readings, in a file that is unlinked at once so that no kind of exit leaves it. */
async function spool(pipe: AsyncIterable<Uint8Array>): Promise<Source["bytes"]> {
  const path = join(tmpdir(), `errata-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  for await (const chunk of pipe) appendFileSync(descriptor, chunk);

  // A read stream would close the descriptor when its reader stops early.
  return async function* () {
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await promisify(read)(
        descriptor,
        Buffer.alloc(CHUNK_BYTES),
        0,
        CHUNK_BYTES,
        position,
      );
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  };
}

/** A file that does not end its last line, as CLAMS's do not, is given a line feed before the next. */
async function* readFiles(paths: string[]): AsyncGenerator<Uint8Array> {
  let last = LINE_FEED;
  for (const path of paths) {
    if (last !== LINE_FEED) yield Uint8Array.of(LINE_FEED);
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      last = chunk[chunk.length - 1];
      yield chunk;
    }
  }
}

export async function checksum(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}
