import { messageOf } from "../../base/errors.ts";
import type { WebBackend } from "../runtime-files.ts";
import type { Lab } from "../worker/lab.ts";
import type { TranslationDesk } from "../worker/translation-desk.ts";
import { notify } from "./notices.ts";
import { Supervisor } from "./supervisor.ts";

/** WebGPU where a real adapter offers it. A software adapter is slower than WASM, and used only when asked for. */
async function chooseBackend(): Promise<WebBackend> {
  const asked = new URLSearchParams(location.search).get("backend");
  if (asked === "wasm") return "wasm";
  const adapter = await navigator.gpu?.requestAdapter().catch((error: unknown) => {
    notify(`WebGPU failed: ${messageOf(error)}. The model runs on WASM instead.`);
  });
  if (!adapter && asked === "webgpu") notify("This browser offers no WebGPU here, so the model runs on WASM.");
  return adapter && (asked === "webgpu" || !adapter.info.isFallbackAdapter) ? "webgpu" : "wasm";
}

export function spawnLab(): Worker {
  return new Worker(new URL("../../../workers/lab.ts", import.meta.url));
}

export const labSupervisor = new Supervisor<Lab>(spawnLab, chooseBackend);

/** Holds the second variant of a comparison, so that its memory goes back when the comparison ends. */
export const comparedSupervisor = new Supervisor<Lab>(spawnLab, chooseBackend);

/** On WASM always: the decoder's cache lives in memory, and would cross to a GPU at every token. */
export const translationSupervisor = new Supervisor<TranslationDesk>(
  () => new Worker(new URL("../../../workers/translation-desk.ts", import.meta.url)),
  async () => "wasm",
);
