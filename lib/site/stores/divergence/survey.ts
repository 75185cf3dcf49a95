import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { type Reading, readingLine } from "../../../corpus/reading.ts";
import type { Survey, SurveyRow } from "../../../divergence/filter/survey.ts";
import { divergenceSupervisor, withTagger } from "../../client/divergence-supervisor.ts";
import { askBeforeLeaving } from "../../client/leaving.ts";
import { newId } from "../../client/shelf.ts";
import { Intake, type Job } from "../intake.ts";
import { ownResults, type OwnSurvey, ownSurveys } from "../own-work.ts";
import { showOwn } from "./divergence.ts";

interface SurveyState {
  /** The id of the corpus that is being tagged. It is on the shelf once its first pairs are. */
  running: string | null;
  /** The id of the file of tags that is being read. */
  opening: string | null;
}

export const useSurvey = create<SurveyState>(() => ({ running: null, opening: null }));

/** One tagged corpus is shown at a time. */
export function showSurvey(id: string): void {
  showOwn(
    [id],
    ownSurveys.use.getState().items.map((item) => item.id),
  );
}

const looksFrench = ({ name }: File): number => Number(/(^|[._ ])(fra?|french|target|tgt)(\.txt)?$/i.test(name));

/** Storing copies every row, so the wait between two stores grows with them, to a minute for 100,000. */
const storingWait = ({ rows }: Survey): number => 2000 + 0.6 * rows.length;

const tagCorpus: Job["run"] = async ({ files, options }, onRead) => {
  const id = newId();
  // The French one of two files is told by its name, or else comes second.
  const dropped = { files: files.toSorted((a, b) => looksFrench(a) - looksFrench(b)), options };
  let work!: OwnSurvey;
  let nextStore = 0;
  async function start(reading: Reading, survey: Survey): Promise<void> {
    work = { survey, read: readingLine(reading) };
    onRead(reading, [id]);
  }
  async function add(rows: SurveyRow[]): Promise<void> {
    const isNew = !ownSurveys.find(id);
    work = { ...work, survey: { ...work.survey, rows: [...work.survey.rows, ...rows] } };
    const store = performance.now() >= nextStore;
    if (store) nextStore = performance.now() + storingWait(work.survey);
    ownSurveys.put(id, work, { store });
    if (isNew) showSurvey(id);
  }
  useSurvey.setState({ running: id });
  try {
    await ownSurveys.load();
    const { problem } = await withTagger(async (desk) => desk.survey(dropped, proxy(start), proxy(add)));
    if (problem) return problem;
    showSurvey(id);
  } finally {
    if (ownSurveys.find(id)) ownSurveys.put(id, work);
    useSurvey.setState({ running: null });
  }
};

/** Shows what `errata diverge tag` wrote, which needs no tagger. */
export async function openTags(file: File): Promise<void> {
  const id = newId();
  useSurvey.setState({ opening: id });
  try {
    const [{ readSurvey }] = await Promise.all([
      import("../../../divergence/filter/survey-files.ts"),
      ownSurveys.load(),
    ]);
    ownSurveys.put(id, { survey: await readSurvey({ name: file.name, bytes: () => file.stream() }) });
    showSurvey(id);
  } catch (error) {
    surveyIntake.refuse({ message: messageOf(error) });
  }
  useSurvey.setState({ opening: null });
}

export const surveyIntake = new Intake({
  run: tagCorpus,
  stop: stopSurvey,
  hide: (ids) => showOwn([], ids),
});

/** What has been scored is kept. */
export function stopSurvey(): void {
  void divergenceSupervisor.ifReady((desk) => desk.stop());
}

export function guardSurveys(): () => void {
  return askBeforeLeaving(() => surveyIntake.isBusy || ownSurveys.isAtRisk() || ownResults.isAtRisk());
}
