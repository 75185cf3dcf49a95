const START_BYTES = 1 << 16;

/** Whether a file is one JSON document, as ours are. Corpora in JSON Lines are often named .json too. */
async function isJsonDocument(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return false;
  // A file that cannot be read is refused by whatever opens it next.
  const start = await file
    .slice(0, START_BYTES)
    .text()
    .catch(() => "");
  return !/^\{.*\}\r?\n\{/.test(start);
}

/** Errata's own files, and the rest, which are corpora. */
export async function sortOut(files: File[]): Promise<{ documents: File[]; corpus: File[] }> {
  const isDocument = await Promise.all(files.map(isJsonDocument));
  return {
    documents: files.filter((_, index) => isDocument[index]),
    corpus: files.filter((_, index) => !isDocument[index]),
  };
}
