import { proxy } from "comlink";
import { create } from "zustand";
import type { Survey } from "../divergence/survey.ts";
import { messageOf, UserError } from "../errors.ts";
import { counted } from "../format.ts";
import { divergenceEngine, withTagger } from "./divergence-engine.ts";

interface SurveyState {
  /** While a corpus is read, `survey` is still that of the one before, which a refused file must not cost. */
  running: "reading" | "tagging" | null;
  survey: Survey | null;
  /** Why the last drop was not read. */
  refusal: string | null;
}

/** A dropped corpus lives in this tab alone, so no link names it. */
export const useSurvey = create<SurveyState>(() => ({ running: null, survey: null, refusal: null }));

const looksFrench = ({ name }: File): number => Number(/(^|[._ ])(fra?|french|target|tgt)(\.txt)?$/i.test(name));

/** A table of pairs, or two files that match line for line. The French one is told by its name, or else comes second. */
export async function surveyFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (useSurvey.getState().running)
    return useSurvey.setState({ refusal: `${files[0].name} was not read: stop the other corpus, or let it end.` });
  useSurvey.setState({ running: "reading", refusal: null });
  try {
    if (files.length > 2)
      throw new UserError(`That is ${counted(files.length, "file")}. Drop one table, or two sides.`);
    const inOrder = files.toSorted((a, b) => looksFrench(a) - looksFrench(b));
    const tell = proxy(async (survey: Survey) => useSurvey.setState({ running: "tagging", survey }));
    await withTagger((desk) => desk.survey(inOrder, tell));
  } catch (error) {
    useSurvey.setState({ refusal: messageOf(error) });
  }
  useSurvey.setState({ running: null });
}

/** What has been scored is kept. */
export function stopSurvey(): void {
  void divergenceEngine.ifReady((desk) => desk.stop());
}
