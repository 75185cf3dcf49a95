import { expect, it, vi } from "vitest";
import { openAnalyzer } from "../../../face/node/open.ts";
import { readSentenceLink } from "../../links/sentence-link.ts";
import { EXAMPLES } from "./examples.ts";
import { asksForFirstExample, FIRST_EXAMPLE } from "./first-example.ts";

it("holds the default model's own analysis of the opening example", async () => {
  const { clean, noisy } = EXAMPLES.en[0];
  vi.stubEnv("ERRATA_MATCH", "wasm");
  const live = await (await openAnalyzer()).analyze({ clean, noisy });
  const close = JSON.parse(JSON.stringify(live), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 3) : value,
  );
  expect(FIRST_EXAMPLE).toEqual(close);
});

it("stands in for no other sentence, model or mask", () => {
  const asks = (keys) => asksForFirstExample(readSentenceLink(`#v=1&${keys}`).view);
  expect(asks("model=t5-small&target=de&measure=influence")).toBe(true);
  const others = [
    "noisy=a",
    "model=x",
    "variant=x",
    "compare=x",
    "target=fr",
    "precision=fp32",
    "probes=x",
    "mask=1.1",
    "control=upon",
    "tags=1:NOUN",
  ];
  expect(others.filter(asks)).toEqual([]);
});
