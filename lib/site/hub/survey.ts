import { sum } from "../../base/arrays.ts";
import { hasDecoder } from "../../model/build/decoder.ts";
import { blueprintOf, familyOf, textBlueprintOf } from "../../model/build/families/index.ts";
import type { EncoderBlueprint, PredictingBlueprint } from "../../model/build/families/family.ts";
import type { Checkpoint, LazyTensor } from "../../model/checkpoint/checkpoint.ts";
import { type CheckpointFolder, checkpointOf, smallFilesOf } from "../../model/checkpoint/folder.ts";
import type { PlacedTensor } from "../../model/checkpoint/tensor-file.ts";
import type { Network } from "../../model/pack/manifest.ts";
import { sizeOf } from "../../model/pack/weights.ts";
import { analysableSources, type TaskKind } from "../../model/task.ts";

/** What a checkpoint's small files and its list of tensors tell. */
export interface Survey {
  checkpoint: Checkpoint;
  kind: TaskKind;
  network: Network;
  sources: string[];
  targets: string[];
  translates: boolean;
  /** Where the tensors lie that the pack is built from, without its decoder. */
  places: PlacedTensor["place"][];
  /** An 8-bit pack takes about a byte for each. */
  weights: { pack: number; decoder: number };
}

/** Notes the tensors that a family takes from it, so that no family need list them. */
class NotingMap extends Map<string, LazyTensor> {
  readonly taken = new Set<PlacedTensor>();

  override get(name: string): LazyTensor | undefined {
    const tensor = super.get(name);
    if (tensor) this.taken.add(tensor as PlacedTensor);
    return tensor;
  }
}

function weightsIn({ layers }: EncoderBlueprint): number {
  return sum(layers.flatMap((layer) => Object.values(layer).map(({ shape }) => sizeOf(shape))));
}

/** Tied tables are counted once. */
function tablesIn(blueprint: EncoderBlueprint & Partial<PredictingBlueprint>): number {
  return sum(
    [...new Set([blueprint.embeddings, blueprint.output?.table])].map((table) => (table ? sizeOf(table.shape) : 0)),
  );
}

/** Refuses what `errata add` would, before any weight is read. */
export async function survey(folder: CheckpointFolder, revision: string): Promise<Survey> {
  await textBlueprintOf(await smallFilesOf(folder), {});
  const checkpoint = await checkpointOf(folder, revision);
  const tensors = new NotingMap(checkpoint.tensors);
  const blueprint = await blueprintOf({ ...checkpoint, tensors }, {});
  const { kind, network, framing } = blueprint;
  const translates = kind === "translate" && hasDecoder(checkpoint);
  return {
    checkpoint,
    kind,
    network,
    sources: analysableSources(framing),
    targets: Object.keys(framing.targets),
    translates,
    places: [...tensors.taken].map(({ place }) => place),
    weights: {
      pack: weightsIn(blueprint) + tablesIn(blueprint),
      decoder: translates ? weightsIn(familyOf(checkpoint, "translate").decoder(checkpoint)) : 0,
    },
  };
}
