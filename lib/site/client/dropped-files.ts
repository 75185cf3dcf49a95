const START_BYTES = 1 << 16;

/** A file that cannot be read is refused by whatever opens it next. */
function startOf(file: File): Promise<string> {
  return file
    .slice(0, START_BYTES)
    .text()
    .catch(() => "");
}

async function unzippedStartOf(file: File): Promise<string> {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const { value } = await reader.read().catch(() => ({ value: undefined }));
  await reader.cancel().catch(() => undefined);
  return new TextDecoder().decode(value);
}

/** Whether a file is one JSON document, as ours are. Corpora in JSON Lines are often named .json too. */
async function isJsonDocument(file: File): Promise<boolean> {
  if (/\.json\.gz$/i.test(file.name)) return /^\{"version":\d+,"model":\{/.test(await unzippedStartOf(file));
  return /\.json$/i.test(file.name) && !/^\{.*\}\r?\n\{/.test(await startOf(file));
}

/** Whether it starts as a file of `errata diverge tag` does. */
async function isTagFile(file: File): Promise<boolean> {
  return /^\{"line": ?\d+, ?"divergent":/.test(await startOf(file));
}

async function split(files: File[], passes: (file: File) => Promise<boolean>): Promise<[File[], File[]]> {
  const passed = await Promise.all(files.map(passes));
  return [files.filter((_, index) => passed[index]), files.filter((_, index) => !passed[index])];
}

/** Errata's own files, and the rest, which are corpora. */
export async function sortOut(files: File[]): Promise<{ documents: File[]; corpus: File[] }> {
  const [documents, corpus] = await split(files, isJsonDocument);
  return { documents, corpus };
}

export async function sortOutWithTags(files: File[]): Promise<{ tags: File[]; documents: File[]; corpus: File[] }> {
  const [tags, others] = await split(files, isTagFile);
  return { tags, ...(await sortOut(others)) };
}
