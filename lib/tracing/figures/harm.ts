import { percent, quoted } from "../../base/format.ts";
import { type Band, type Ink, type LineChart, type Note, type Series, NOISE_INK } from "../../figures/figure.ts";
import { roundMax } from "../../sentence/figures/axes.ts";
import { harmReading, nats, noiseName, spreadReading, targetLabel, type UsualDamage } from "../readings/damage.ts";
import type { Chances, PartialTrace, TracedDifference } from "../trace.ts";
import { TRACE_TITLES, traceContext } from "./context.ts";

/** The same for every sentence, so that the axis holds still. A larger damage widens it. */
const [LEAST_SHOWN, MOST_SHOWN] = [0.001, 100];

export function harmFigure(trace: PartialTrace, error?: TracedDifference, usual?: UsualDamage): LineChart {
  const { damage, unmaskedDamage, noise, errors } = trace;
  const label = errors.length > 1 ? "errors" : error?.kind === "replaced" ? error.noisyText : "error";
  const points: { label: string; series: string; ink: Ink; value: number }[] = [
    { label, series: "the noisy sentence", ink: "noisy", value: unmaskedDamage ?? damage },
    ...(unmaskedDamage === null ? [] : [{ label: "masked", series: "masked", ink: "masked" as const, value: damage }]),
    ...(error?.controls ?? []).map(({ text, damage: value }) => ({
      ...{ label: text, value, ink: "control" as const },
      series: unmaskedDamage === null ? "controls" : "controls, masked",
    })),
  ];
  const series = [...new Map(points.map(({ series: name, ink }) => [name, ink]))].map(([name, ink]): Series => ({
    ...{ name, ink, dash: "solid" },
    values: points.map((point) => (point.series === name ? point.value : null)),
  }));
  const band = (name: string, low: number, high: number, ink: Ink): Band => ({
    name,
    ink,
    ranges: points.map(() => [low, high]),
  });
  const { p10 = 0, p25 = 0, p75 = 0, p90 = 0 } = usual?.quantiles ?? {};
  return {
    kind: "lines",
    id: "damage",
    title: TRACE_TITLES.harm,
    reading: harmReading(trace, error, usual),
    context: traceContext(trace),
    steps: points.map((point) => ({
      label: point.label,
      name:
        point.ink === "control"
          ? `Control ${quoted(point.label)}`
          : point.series.replace("the", "The").replace("masked", "Under the mask"),
    })),
    stepsName: "sentence",
    valueName: "damage, nats",
    downward: false,
    unjoined: true,
    whiskers: false,
    logarithmic: true,
    domain: [LEAST_SHOWN, Math.max(MOST_SHOWN, ...points.map(({ value }) => value))],
    digits: 3,
    series,
    bands: [
      ...(usual
        ? [band(`80% of such errors in ${usual.name}`, p10, p90, "muted"), band("half", p25, p75, "muted")]
        : []),
      ...(noise > LEAST_SHOWN ? [band(noiseName(trace), 0, noise, NOISE_INK)] : []),
    ],
    notes: [{ label: "nats", name: "", ink: "text", values: points.map(({ value }) => nats(value)) }],
    legend: [],
  };
}

/** So that a trifling damage looks small. */
const LEAST_TOP = 0.1;

export function spreadFigure(trace: PartialTrace, searchChanges?: boolean): LineChart {
  const { targetWords, unmaskedDamage } = trace;
  const alternatives = targetWords.map(({ alternative }) => alternative);
  const change = (chances?: Chances | null): string =>
    chances ? `${percent(chances.clean)} → ${percent(chances.noisy)}` : "";
  const notes: Note[] = [
    {
      label: "rival",
      name: "its rival",
      ink: "noisy",
      values: alternatives.map((one) =>
        one?.rival ? one.rival.text || (trace.model.kind === "causal" ? "(break)" : "(end)") : "",
      ),
    },
    {
      label: "chance",
      name: "",
      ink: "muted",
      values: alternatives.map((one) => (one?.rival ? percent(one.rival.noisy) : "")),
    },
    { label: "", name: "the rival’s chance, clean → noisy", values: alternatives.map((one) => change(one?.rival)) },
    { label: "", name: "its own chance, clean → noisy", values: alternatives.map((one) => change(one?.own)) },
  ];
  const values = targetWords.map(({ damage }) => damage);
  return {
    kind: "lines",
    id: "damage-by-word",
    title: TRACE_TITLES.spread,
    reading: spreadReading(trace, searchChanges),
    context: traceContext(trace),
    steps: targetWords.map((word) => ({ label: targetLabel(word, trace), name: quoted(targetLabel(word, trace)) })),
    stepsName: "word",
    valueName: "damage, nats",
    downward: false,
    bars: true,
    spelt: true,
    focus: values.indexOf(Math.max(...values)),
    // Up to the whole unmasked damage, so that the axis holds still while heads are toggled.
    domain: [0, roundMax([LEAST_TOP, unmaskedDamage ?? trace.damage, ...values])],
    digits: 3,
    series: [
      {
        name: unmaskedDamage === null ? "damage" : "damage, masked",
        ink: unmaskedDamage === null ? "noisy" : "masked",
        dash: "solid",
        values,
      },
    ],
    bands: [],
    notes,
    legend: [],
  };
}
