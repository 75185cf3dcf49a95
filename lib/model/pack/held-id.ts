// A model that a browser holds is named with its revision, as in `opus-mt-en-de@6183067f`. No id of a site's model can
// hold that mark, so the one is never taken for the other.

const REVISION = /@[0-9a-f]{8}$/;

/** `checkpoint` is a hub repository or a folder's name, and `revision` at least the first 8 characters of one. */
export function heldId(checkpoint: string, revision: string): string {
  const name = checkpoint
    .split("/")
    .at(-1)!
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[_.-]+/, "");
  return `${name.slice(0, 100) || "model"}@${revision.slice(0, 8)}`;
}

export function isHeldId(id: string): boolean {
  return REVISION.test(id);
}

export function withoutRevision(id: string): string {
  return id.replace(REVISION, "");
}
