"use client";

import type { JSX } from "react";
import { runBenchmark, useBenchmark } from "../../lib/site/stores/benchmark.ts";
import { CopyButton } from "../controls/CopyButton.tsx";
import { Page } from "../shell/Page.tsx";

export function BenchPage(): JSX.Element {
  const { measuring, report } = useBenchmark();
  return (
    <Page>
      <div className="prose">
        <h1>How fast is it here?</h1>
        <p>
          This times a whole analysis of a 25-word sentence on your processor, through WASM, and then on your GPU,
          through WebGPU. It takes turns with one plain encoder pass over the same pair. Each figure is a median, with
          its quartiles. Nothing is sent anywhere.
        </p>
        <div className="my-4 flex items-center gap-2 font-sans text-sm">
          <button className="button" disabled={measuring !== null} onClick={runBenchmark}>
            Measure
          </button>
          {measuring && <span className="text-muted">Measuring {measuring}…</span>}
          {!measuring && report && <CopyButton label="Copy the result" what="the result" text={() => report} />}
        </div>
        <pre role="status" className="rounded bg-panel p-4 text-xs whitespace-pre-wrap empty:hidden sm:text-sm">
          {report}
        </pre>
      </div>
    </Page>
  );
}
