import { UserError } from "../../base/errors.ts";
import { buildEncoderPack, type EncoderBuildOptions } from "../../model/build/encoder.ts";
import { familyOf } from "../../model/build/families/index.ts";
import { PackWriter } from "../../model/build/writer.ts";
import type { Checkpoint, LazyTensor } from "../../model/checkpoint/checkpoint.ts";
import type { Network } from "../../model/pack/manifest.ts";
import { headShapes } from "./heads.ts";
import type { TaggerManifest, TaggerSettings } from "./manifest.ts";

export interface TrainedTagger {
  name: string;
  settings: TaggerSettings;
  heads: Map<string, LazyTensor>;
  /** With any adapter merged in. */
  encoder: Checkpoint;
}

function checkedHeads({ name, settings, heads }: TrainedTagger, network: Network): Record<string, LazyTensor> {
  const misfit = (fault: string): UserError =>
    new UserError(`The tagger ${name} does not fit its encoder: ${fault}. Use the files of one training run.`);
  const deepest = Math.max(...settings.layers);
  if (deepest > network.layers) throw misfit(`it reads layer ${deepest} of ${network.layers}`);
  const shapes = Object.entries(headShapes(settings, network.width)).flatMap(([head, shape]): [string, number[]][] => [
    [`${head}.weight`, shape],
    [`${head}.bias`, [shape[0]]],
  ]);
  return Object.fromEntries(
    shapes.map(([tensor, shape]) => {
      const found = heads.get(tensor);
      if (String(found?.shape) !== String(shape)) throw misfit(`its heads lack a ${tensor} of shape [${shape}]`);
      return [tensor, found!];
    }),
  );
}

/** The heads stay fp32 in any pack. The pack exists once the caller saves the manifest. */
export async function buildTaggerPack(trained: TrainedTagger, options: EncoderBuildOptions): Promise<TaggerManifest> {
  const { form, layers, thresholds, calibration } = trained.settings;
  const tensors = checkedHeads(trained, familyOf(trained.encoder, "masked").encoder(trained.encoder).network);
  const heads = await new PackWriter(
    options.store,
    () => true,
    () => {},
  ).weights(tensors);
  return {
    ...(await buildEncoderPack(trained.encoder, options)),
    tagger: { form, layers, thresholds, calibration, heads },
  };
}
