import { proxy } from "comlink";
import { create } from "zustand";
import { type Reading, readingLine } from "../corpus/reading.ts";
import type { Survey } from "../divergence/survey.ts";
import { divergenceEngine, withTagger } from "./divergence-engine.ts";
import { showOwn } from "./divergence.ts";
import { Intake, type Job } from "./intake.ts";
import { askBeforeLeaving } from "./leaving.ts";
import { ownResults, ownSurveys } from "./own-work.ts";
import { newId } from "./shelf.ts";

/** The id of the corpus that is being tagged. It is on the shelf once its first pairs are. */
export const useSurvey = create<{ running: string | null }>(() => ({ running: null }));

/** One tagged corpus is shown at a time. */
export function showSurvey(id: string): void {
  showOwn(
    [id],
    ownSurveys.use.getState().items.map((item) => item.id),
  );
}

const looksFrench = ({ name }: File): number => Number(/(^|[._ ])(fra?|french|target|tgt)(\.txt)?$/i.test(name));

const tagCorpus: Job["run"] = async ({ files, options }, onRead) => {
  const id = newId();
  // The French one of two files is told by its name, or else comes second.
  const dropped = { files: files.toSorted((a, b) => looksFrench(a) - looksFrench(b)), options };
  useSurvey.setState({ running: id });
  try {
    await ownSurveys.load();
    const outcome = await withTagger(async (desk) => {
      const encoder = await desk.encoderName();
      let read = "";
      async function note(reading: Reading): Promise<void> {
        read = readingLine(reading);
        onRead(reading, [id]);
      }
      async function tell(survey: Survey): Promise<void> {
        const isNew = !ownSurveys.find(id);
        ownSurveys.put(id, { survey, encoder, read });
        if (isNew) showSurvey(id);
      }
      return desk.survey(dropped, proxy(note), proxy(tell));
    });
    if (outcome.problem) return outcome.problem;
    showSurvey(id);
  } finally {
    useSurvey.setState({ running: null });
  }
};

export const surveyIntake = new Intake({
  run: tagCorpus,
  stop: stopSurvey,
  hide: (ids) => showOwn([], ids),
});

/** What has been scored is kept. */
export function stopSurvey(): void {
  void divergenceEngine.ifReady((desk) => desk.stop());
}

export function guardSurveys(): () => void {
  return askBeforeLeaving(() => surveyIntake.isBusy || ownSurveys.isAtRisk() || ownResults.isAtRisk());
}
