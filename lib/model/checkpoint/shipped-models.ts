import { NO_TARGET, type TaskKind } from "../task.ts";

export interface TrialResult {
  /** By the name of a matrix, the layers in which it stays fp32, from 1. */
  exact: Record<string, number[]>;
  distanceError: number;
}

/** A hub model whose word statistics, probes and study come with Errata. Its weights are downloaded on first use. */
export interface ShippedModel {
  /** The repository's last part. */
  id: string;
  repository: string;
  /** The commit that all we ship for it was computed on. */
  revision: string;
  kind: TaskKind;
  layers: number;
  heads: number;
  sources: string[];
  targets: string[];
  /** Of the download. */
  bytes: number;
  /** As its card gives it. */
  licence: string;
  /** What passes the trial against fp32 for these weights, which spares each user its minutes. */
  trial: TrialResult;
}

const READS_ONLY = { sources: ["en", "fr"], targets: [NO_TARGET] };

export const SHIPPED_MODELS: readonly ShippedModel[] = [
  {
    id: "flan-t5-small",
    repository: "google/flan-t5-small",
    revision: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    kind: "translate",
    layers: 8,
    heads: 6,
    sources: ["en"],
    targets: ["de", "fr", "ro"],
    bytes: 311_089_056,
    licence: "Apache-2.0",
    trial: { exact: { key: [2], value: [2, 4], output: [1, 2, 3], up: [1, 2], down: [1, 7] }, distanceError: 0.0081 },
  },
  {
    id: "distilgpt2",
    repository: "distilbert/distilgpt2",
    revision: "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    kind: "causal",
    layers: 6,
    heads: 12,
    ...READS_ONLY,
    bytes: 355_679_200,
    licence: "Apache-2.0",
    trial: { exact: { up: [2] }, distanceError: 0.0091 },
  },
  {
    id: "SmolLM2-135M",
    repository: "HuggingFaceTB/SmolLM2-135M",
    revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    kind: "causal",
    layers: 30,
    heads: 9,
    ...READS_ONLY,
    bytes: 272_437_465,
    licence: "Apache-2.0",
    // The last two layers cancel the first token's huge state. Rounded, they put the first word's surprisal off by over 2 nats.
    trial: {
      exact: {
        query: [3, 10, 13, 29, 30],
        key: [2, 4, 11, 14, 20, 28, 29, 30],
        value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 21, 29, 30],
        output: [1, 2, 20, 29, 30],
        gate: [2, 3, 29, 30],
        up: [1, 3, 4, 29, 30],
        down: [1, 2, 3, 10, 11, 12, 29, 30],
      },
      distanceError: 0.013,
    },
  },
  {
    id: "bert-base-cased",
    repository: "google-bert/bert-base-cased",
    revision: "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
    kind: "masked",
    layers: 12,
    heads: 12,
    ...READS_ONLY,
    bytes: 436_405_650,
    licence: "Apache-2.0",
    trial: { exact: {}, distanceError: 0.013 },
  },
];

export function shippedModel(id: string): ShippedModel | undefined {
  return SHIPPED_MODELS.find((model) => model.id === id);
}

/** By its id or its repository. Case is ignored, as the hub and some file systems do. */
export function shippedModelNamed(name: string): ShippedModel | undefined {
  return SHIPPED_MODELS.find(({ id, repository }) =>
    [id, repository].some((own) => own.toLowerCase() === name.toLowerCase()),
  );
}
