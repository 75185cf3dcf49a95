import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PUBLIC_HUB } from "../hub-checkpoint.ts";

// The environment, read as the hub's own client reads it, so that both find the same token and the same cache.

function pathIn(...variables: string[]): string | undefined {
  const path = variables.map((name) => process.env[name]).find(Boolean);
  return path?.replace(/^~(?=$|[\\/])/, () => homedir());
}

function hubHome(): string {
  return pathIn("HF_HOME") ?? join(pathIn("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT || PUBLIC_HUB).replace(/\/+$/, "");
}

export function hubCacheFolder(): string {
  return pathIn("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE") ?? join(hubHome(), "hub");
}

/** It withholds HF_TOKEN too, and not only the saved token. */
export function isTokenWithheld(): boolean {
  return /^(1|on|yes|true)$/i.test(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN ?? "");
}

/** HF_TOKEN, or else the token that `hf auth login` saved. */
export function hubToken(): string | undefined {
  if (isTokenWithheld()) return undefined;
  const saved = pathIn("HF_TOKEN_PATH") ?? join(hubHome(), "token");
  const given = process.env.HF_TOKEN || process.env.HUGGING_FACE_HUB_TOKEN;
  return (given || (existsSync(saved) ? readFileSync(saved, "utf8") : "")).replace(/\s/g, "") || undefined;
}
