import type { Progress } from "../../base/progress.ts";
import type { Reading } from "../../corpus/reading.ts";
import type { Estimate } from "../../probes/estimate.ts";
import type { ProbeFile } from "../../probes/probe-file.ts";
import { explorerFile, explorerLine } from "../../study/rows/explorer/file.ts";
import { runStudy, type StudyRequest } from "../../study/run.ts";
import { type OrProblem, orProblem } from "../dropped.ts";
import { type BrowserStates, openBrowserStates } from "../learning/browser-states.ts";
import type { Fetched, Recipe } from "../learning/recipe.ts";
import { openText, Training } from "../learning/training.ts";
import type { StudyWithRows } from "./lab.ts";
import { PackHost, type SetupChoice } from "./pack-host.ts";

/** Every call brings the whole job, so that a new Worker can take over from one that died. */
export interface LearningJob {
  /** Jobs of one id are the same. */
  id: number;
  setup: SetupChoice;
  recipe: Recipe;
}

export interface Opened {
  reading: Reading;
  sentences: Training["sentences"];
}

/** Sentences. More are timed if the few take less than a trial's seconds. */
const [FEW_TIMED, MORE_TIMED] = [8, 32];
const TRIAL_SECONDS = 2;

/** The Worker that trains probes and runs the study after them, so that the charts' own stays free. It is stopped by ending it. */
export class Learner extends PackHost {
  private states?: Promise<BrowserStates>;
  private last?: { id: number; training: Training };

  read(job: LearningJob): Promise<OrProblem<Opened>> {
    return orProblem(async () => {
      const { reading, sentences } = await this.trainingFor(job);
      return { reading, sentences };
    });
  }

  estimate(job: LearningJob, type: string): Promise<OrProblem<Estimate>> {
    return orProblem(async () => (await this.trainingFor(job)).estimate(type));
  }

  async train(job: LearningJob, type: string, estimate: Estimate, tell: (done: number) => void): Promise<ProbeFile> {
    return (await this.trainingFor(job)).train(type, estimate, tell);
  }

  async study(
    choice: SetupChoice,
    text: Fetched,
    request: StudyRequest,
    tell: (progress: Progress) => void,
  ): Promise<StudyWithRows> {
    const { setup } = await this.analyzerFor(choice);
    const corpus = await openText(text, setup.tagger.language);
    const lines: string[] = [];
    const study = await runStudy(setup, corpus, request, {
      onProgress: (progress) => void tell(progress),
      onRows: (rows) => void lines.push(...rows.map(explorerLine)),
      rowDetail: { explorer: true },
    });
    return { study, rows: await explorerFile(lines) };
  }

  /** The seconds that the study takes for a sentence, from a trial on its first few. */
  async timeStudy(choice: SetupChoice, text: Fetched, request: StudyRequest): Promise<number> {
    const { setup } = await this.analyzerFor(choice);
    const corpus = await openText(text, setup.tagger.language);
    async function paceOn(limit: number): Promise<number> {
      const start = performance.now();
      await runStudy(setup, corpus, { ...request, limit }, { onRows() {}, rowDetail: { explorer: true } });
      return (performance.now() - start) / 1000 / limit;
    }
    // The first run also measures the word statistics and compiles code.
    await paceOn(1);
    const pace = await paceOn(FEW_TIMED);
    return pace * FEW_TIMED > TRIAL_SECONDS ? pace : paceOn(MORE_TIMED);
  }

  private async trainingFor({ id, setup: choice, recipe }: LearningJob): Promise<Training> {
    if (this.last?.id !== id) {
      const { setup } = await this.analyzerFor({ ...choice, probes: undefined });
      this.last = { id, training: await Training.open(setup, recipe, await (this.states ??= openBrowserStates())) };
    }
    return this.last.training;
  }
}
