import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

/** Waits for a started `errata serve` to print its address. */
export async function addressOf(server: ChildProcessWithoutNullStreams): Promise<string> {
  const errors = text(server.stderr);
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error(`The server ended: ${await errors}`);
}
