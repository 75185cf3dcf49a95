"use client";

import { quantile } from "d3";
import { type JSX, useState } from "react";
import { messageOf } from "../../lib/errors.ts";
import { counted } from "../../lib/format.ts";
import { timeBackend, type Timings } from "../../lib/state/benchmark.ts";
import { loadCatalog } from "../../lib/state/catalog.ts";
import { resolveModel } from "../../lib/state/resolve.ts";
import type { WebBackend } from "../../lib/web/runtime-files.ts";
import { Page } from "../shell/Page.tsx";

function spread(values: number[], digits: number): string {
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(values, share)!.toFixed(digits));
  return `${middle} (${low} to ${high})`;
}

function report({ backend, threads, analysis, plain }: Timings, model: string): string {
  const ratios = analysis.map((time, round) => time / plain[round]);
  return [
    `${model} on ${backend === "wasm" ? `WASM, ${counted(threads, "thread")}` : "WebGPU"}`,
    `  whole analysis, ms: ${spread(analysis, 1)}`,
    `  plain pass, ms:     ${spread(plain, 1)}`,
    `  ratio:              ${spread(ratios, 2)}`,
  ].join("\n");
}

export function BenchPage(): JSX.Element {
  const [results, setResults] = useState<string[]>([]);
  const [running, setRunning] = useState(false);

  async function run(backend: WebBackend): Promise<void> {
    setRunning(true);
    const result = await loadCatalog()
      .then((catalog) => resolveModel({ precision: "int8" }, catalog))
      .then(async (resolved) => report(await timeBackend(resolved, backend), resolved.entry.id))
      .catch((error: unknown) => `${backend} did not run: ${messageOf(error)}`);
    setResults([...results, result]);
    setRunning(false);
  }

  return (
    <Page>
      <div className="prose">
        <h1>How fast is it here?</h1>
        <p>
          This times a whole analysis of a 25-word sentence, in turn with one plain encoder pass over the same pair.
          Each figure is a median, with its quartiles.
        </p>
        <p className="flex items-center gap-2 font-sans text-sm">
          <button className="button" disabled={running} onClick={() => run("wasm")}>
            Measure WASM
          </button>
          <button className="button" disabled={running} onClick={() => run("webgpu")}>
            Measure WebGPU
          </button>
          {running && "Measuring…"}
        </p>
        <pre role="status" className="rounded bg-panel p-4 text-sm whitespace-pre-wrap select-all empty:hidden">
          {results.join("\n\n")}
        </pre>
      </div>
    </Page>
  );
}
