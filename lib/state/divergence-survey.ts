import { proxy } from "comlink";
import { create } from "zustand";
import type { Survey } from "../divergence/survey.ts";
import { UserError } from "../errors.ts";
import { counted } from "../format.ts";
import { divergenceEngine, withTagger } from "./divergence-engine.ts";
import { showOwn } from "./divergence.ts";
import { askBeforeLeaving } from "./leaving.ts";
import { ownResults, ownSurveys } from "./own-work.ts";
import { type Refusal, refusalOf } from "./refusal.ts";
import { newId } from "./shelf.ts";

interface SurveyState {
  /** The id of the corpus that is being tagged. It is on the shelf once it has been read. */
  running: string | null;
  /** Why the last drop was not read. */
  refusals: Refusal[];
}

export const useSurvey = create<SurveyState>(() => ({ running: null, refusals: [] }));

/** One tagged corpus is shown at a time. */
export function showSurvey(id: string): void {
  showOwn(
    [id],
    ownSurveys.use.getState().items.map((item) => item.id),
  );
}

const looksFrench = ({ name }: File): number => Number(/(^|[._ ])(fra?|french|target|tgt)(\.txt)?$/i.test(name));

/** A table of pairs, or two files that match line for line. The French one is told by its name, or else comes second. */
export async function surveyFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (useSurvey.getState().running) {
    const message = `${files[0].name} was not read: stop the other corpus, or let it end.`;
    return useSurvey.setState({ refusals: [{ message }] });
  }
  const id = newId();
  useSurvey.setState({ running: id, refusals: [] });
  try {
    if (files.length > 2)
      throw new UserError(`That is ${counted(files.length, "file")}. Drop one table, or two sides.`);
    const inOrder = files.toSorted((a, b) => looksFrench(a) - looksFrench(b));
    await ownSurveys.load();
    await withTagger(async (desk) => {
      const encoder = await desk.encoderName();
      async function tell(survey: Survey): Promise<void> {
        const isNew = !ownSurveys.find(id);
        ownSurveys.put(id, { survey, encoder });
        if (isNew) showSurvey(id);
      }
      await desk.survey(inOrder, proxy(tell));
    });
    showSurvey(id);
  } catch (error) {
    useSurvey.setState({ refusals: [refusalOf(error, () => void surveyFiles(files))] });
  }
  useSurvey.setState({ running: null });
}

/** What has been scored is kept. */
export function stopSurvey(): void {
  void divergenceEngine.ifReady((desk) => desk.stop());
}

export function guardSurveys(): () => void {
  return askBeforeLeaving(
    () => useSurvey.getState().running !== null || ownSurveys.isAtRisk() || ownResults.isAtRisk(),
  );
}
