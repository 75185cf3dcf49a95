import { median } from "d3";
import { create } from "zustand";
import { messageOf, UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { interleave, spread, timed } from "../../base/timing.ts";
import { loadCatalog } from "../client/catalog.ts";
import { Connection } from "../client/connection.ts";
import { spawnLab } from "../client/supervisors.ts";
import type { WebBackend } from "../runtime-files.ts";
import type { Lab } from "../worker/lab.ts";
import { type Resolved, resolveModel } from "./resolve.ts";

/** Milliseconds, one a round. */
interface Timings {
  /** From the page's request to its answer, for a pair that the Worker has not kept. */
  analysis: number[];
  /** Both sentences through the encoder as one batch, with no sweep and nothing measured. */
  plain: number[];
}

const NAMES: Record<WebBackend, string> = { wasm: "WASM", webgpu: "WebGPU" };

/** A slow device gets fewer rounds, so that its analyses take about this long in all. */
const [BUDGET_MS, FEWEST_ROUNDS, MOST_ROUNDS] = [2000, 3, 30];

/** 25 words. There are more of them than the Worker keeps passes for. */
const PAIRS = ["committee", "council", "board", "jury", "panel", "court"].map((noun) => {
  const clean = `The ${noun}, which met in a small room on the third floor of the old library, rejected both new proposals after an hour of debate.`;
  return { clean, noisy: clean.replace("an hour", "a hour") };
});

/** What the page is doing, and the text of the last result. */
export const useBenchmark = create<{ measuring: string | null; report: string }>(() => ({
  measuring: null,
  report: "",
}));

/** Throws if there is no adapter. */
async function describeGpu(): Promise<string> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error("this browser offers no GPU here.");
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = description || `${vendor} ${architecture}`.trim() || "an unnamed GPU";
  return isFallbackAdapter ? `${name}, in software and not a real GPU` : name;
}

async function timeRounds(connection: Connection<Lab>, { setup }: Resolved): Promise<Timings> {
  let pairs = 0;
  const analysis = (): Promise<number> =>
    timed(async () => {
      const { problem } = await connection.call((lab) => lab.analyze(setup, PAIRS[pairs++ % PAIRS.length]));
      if (problem) throw new Error(problem);
    });
  const plain = (): Promise<number> =>
    timed(() => connection.call((lab) => lab.plainPass(setup, Object.values(PAIRS[pairs % PAIRS.length]))));
  // The first also fetches the embeddings.
  await analysis();
  const rounds = Math.min(MOST_ROUNDS, Math.max(FEWEST_ROUNDS, Math.round(BUDGET_MS / (await analysis()))));
  return interleave({ analysis, plain }, { rounds, warmUp: Math.floor(rounds / 5) });
}

/** In a Worker of its own, which has passed the self-check. */
async function timeBackend(resolved: Resolved, backend: WebBackend): Promise<{ lines: string[]; middle: number }> {
  const gpu = backend === "webgpu" && (await describeGpu());
  const connection = new Connection<Lab>(spawnLab(), resolved.pack, backend, () => {});
  try {
    const threads = await connection.ready;
    const { analysis, plain } = await timeRounds(connection, resolved);
    const lines = [
      `${NAMES[backend]}: ${gpu || counted(threads, "thread")}, ${counted(analysis.length, "round")}`,
      `  analysis, ms:   ${spread(analysis, 1)}`,
      `  plain pass, ms: ${spread(plain, 1)}`,
    ];
    return { lines, middle: median(analysis)! };
  } finally {
    connection.close();
  }
}

function verdict(wasm: number, webgpu: number): string {
  const faster = NAMES[webgpu < wasm ? "webgpu" : "wasm"];
  return `${faster} analyses ${(Math.max(wasm, webgpu) / Math.min(wasm, webgpu)).toFixed(1)} times as fast here.`;
}

/** Times the default model, or the one that `?model=` names, on both back ends. */
export async function runBenchmark(): Promise<void> {
  const tell = (lines: string[]): void =>
    useBenchmark.setState(({ report }) => ({ report: `${report}\n\n${lines.join("\n")}`.trimStart() }));
  useBenchmark.setState({ measuring: NAMES.wasm, report: "" });
  try {
    const model = new URLSearchParams(location.search).get("model") ?? undefined;
    const resolved = resolveModel({ model, precision: "int8" }, await loadCatalog());
    if (resolved.absent || resolved.linked)
      throw new UserError(`This site has yet to get ${model}. Choose it on the sentence page first.`);
    tell([...resolved.problems, `Errata, ${resolved.pack.model}, ${resolved.pack.precision}`, navigator.userAgent]);
    const middles: number[] = [];
    for (const backend of ["wasm", "webgpu"] as const) {
      useBenchmark.setState({ measuring: NAMES[backend] });
      await timeBackend(resolved, backend).then(
        ({ lines, middle }) => (tell(lines), middles.push(middle)),
        (error: unknown) => tell([`${NAMES[backend]} did not run: ${messageOf(error)}`]),
      );
    }
    if (middles.length === 2) tell([verdict(middles[0], middles[1])]);
  } catch (error) {
    tell([messageOf(error)]);
  } finally {
    useBenchmark.setState({ measuring: null });
  }
}
