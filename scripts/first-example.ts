// Writes the analysis that the page opens on. Four digits keep it small, and are more than the page shows.

import { writeFileSync } from "node:fs";
import { openAnalyzer } from "../lib/face/node/open.ts";

process.env.ERRATA_MATCH = "wasm";
const analyzer = await openAnalyzer();
const pair = { clean: "Everything depends on the weather.", noisy: "Everything depends of the weather." };
const short = (_: string, value: unknown): unknown =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
const path = new URL("../lib/site/stores/sentence/first-example.json", import.meta.url);
writeFileSync(path, `${JSON.stringify(await analyzer.analyze(pair), short)}\n`);
await analyzer.release();
