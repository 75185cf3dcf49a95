import { proxy } from "comlink";
import { checksum } from "../../../base/checksum.ts";
import type { Progress } from "../../../base/progress.ts";
import type { ErrorType } from "../../../noise/error-types.ts";
import { parseStudy } from "../../../study/study-file.ts";
import { fetchParsed } from "../../fetch.ts";
import { IN_BROWSER } from "../../learning/kept-name.ts";
import { EVERYDAY, type Fetched, studiedTypes, STUDY_SENTENCES } from "../../learning/recipe.ts";
import type { SetupChoice } from "../../worker/pack-host.ts";
import type { Runnable } from "../resolve.ts";
import { keepStudy, keptPath, readKeptProbes, typeOnPage } from "./kept.ts";
import { learner } from "./learner.ts";
import { act, howFar, publicText, studyCorpusOf, useLearning } from "./learning.ts";

// The study that may follow training. It is timed first, and runs only once the user has seen that time.

export interface StudyPlan {
  subject: Runnable;
  setup: SetupChoice;
  text: Fetched;
  request: { errors: ErrorType[]; probes?: string; limit?: number };
  seconds: number;
}

/** A new study replaces the kept one, and must not take a type's band away. */
async function studiedBefore(subject: Runnable): Promise<string[]> {
  const path = keptPath(subject, "studies");
  const study = path ? await fetchParsed(path, parseStudy).catch(() => undefined) : undefined;
  return Object.keys(study?.results ?? {});
}

/** Of the paper's types, the page's, and any that has probes or a study here. Null if it failed or was stopped. */
export function planStudy(subject: Runnable): Promise<StudyPlan | null> {
  return act(async (signal) => {
    useLearning.setState({ activity: { kind: "timing the study" } });
    const name = studyCorpusOf(subject);
    const [text, file, before] = await Promise.all([
      publicText(name, signal),
      readKeptProbes(subject),
      studiedBefore(subject),
    ]);
    const sha256 = await checksum(new Uint8Array(await text.public.arrayBuffer()));
    // Probes would flatter themselves on the sentences that they learned from.
    const isFair =
      file && Object.values(file.probes).every(({ training = file }) => training.corpora.train.sha256 !== sha256);
    const setup = { ...subject.setup, probes: isFair ? keptPath(subject, "probes") : undefined };
    const request = {
      errors: studiedTypes([typeOnPage(), ...Object.keys(file?.probes ?? {}), ...before]),
      probes: isFair ? IN_BROWSER : undefined,
      limit: name === EVERYDAY ? undefined : STUDY_SENTENCES,
    };
    signal.throwIfAborted();
    const pace = await learner.run(subject.pack, (worker) => worker.timeStudy(setup, text, request));
    return { subject, setup, text, request, seconds: pace * STUDY_SENTENCES };
  });
}

export function startStudy({ subject, setup, text, request, seconds }: StudyPlan): void {
  void act(async (signal) => {
    const started = performance.now();
    let isOver = false;
    function show({ done, total }: Pick<Progress, "done" | "total">): void {
      // Updates come by another channel than the result, and one may trail it.
      if (isOver || signal.aborted) return;
      useLearning.setState({ activity: { kind: "studying", ...howFar((seconds * done) / total, seconds, started) } });
    }
    show({ done: 0, total: 1 });
    const study = await learner
      .run(subject.pack, (worker) => worker.study(setup, text, request, proxy(show)))
      .finally(() => (isOver = true));
    await keepStudy(subject, study);
  });
}
