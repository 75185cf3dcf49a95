import { once } from "node:events";

/** Writes to standard output, waiting for a slow reader. False once the reader has left, as `head` does. */
export async function print(text: string): Promise<boolean> {
  if (process.stdout.write(text)) return true;
  return once(process.stdout, "drain").then(
    () => true,
    () => false,
  );
}
