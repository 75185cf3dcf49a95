import { openTranslator } from "../../model/node/open-translator.ts";
import { statesOnDisk } from "../../probes/node/state-files.ts";
import { type OpenOptions, openSetup } from "../../sentence/node/open.ts";
import { withLanes } from "../../study/node/encoder-lanes.ts";
import { Analyzer, OWN_PROBES } from "../analyzer.ts";
import { checkArguments } from "../arguments.ts";

/** Loads a model from this machine. */
export async function openAnalyzer(options: OpenOptions = {}): Promise<Analyzer> {
  checkArguments({ settings: options });
  const { models, probes } = options;
  const setup = await openSetup(options);
  return new Analyzer(setup, {
    probesName: typeof probes === "object" ? OWN_PROBES : probes || undefined,
    stateStore: statesOnDisk,
    openTranslator: () => openTranslator(setup, options),
    withLanes: (ready, sentences, work) => withLanes(ready, { sentences, models }, work),
  });
}
