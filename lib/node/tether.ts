import { type ChildProcess, spawn } from "node:child_process";

/** Waits for the end of its input, which comes when we end. A child that ignores the first signal gets 3 seconds. */
const WATCHER = 'read -r line; kill -s TERM -- "$1" && sleep 3 && kill -s KILL -- "$1"';

/**
 * Ends a child when this process ends. No code of ours runs after `kill -9`, so a small shell keeps the watch. `group`
 * is for a detached child, and ends its own children too.
 */
export function tether(child: ChildProcess, { group = false }: { group?: boolean } = {}): void {
  // Windows itself ends the children that are not detached.
  if (child.pid === undefined || process.platform === "win32") return;
  const watcher = spawn("/bin/sh", ["-c", WATCHER, "errata-tether", String(group ? -child.pid : child.pid)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // With no shell, the work can still be done.
  watcher.on("error", () => undefined);
  child.on("close", () => watcher.kill());
}
