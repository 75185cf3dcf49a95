import { UserError } from "../../base/errors.ts";
import { Latest } from "../../base/latest.ts";
import { listening, type Progress } from "../../base/progress.ts";
import type { Reading } from "../../corpus/reading.ts";
import type { BatchEncoder } from "../../model/engine/by-length.ts";
import { frameText } from "../../model/model.ts";
import type { Continuation } from "../../model/predict/continuation.ts";
import type { ErrorType } from "../../noise/error-types.ts";
import type { Analysis, AnalysisRequest } from "../../sentence/analysis.ts";
import { drawAnother, type Offers, offersFor } from "../../sentence/offers.ts";
import { MOST_ROWS } from "../../study/rows/explorer/limit.ts";
import type { StudyRequest } from "../../study/run.ts";
import type { Study } from "../../study/study-file.ts";
import { type Dropped, type OrProblem, orProblem } from "../dropped.ts";
import { PackHost, type SetupChoice } from "./pack-host.ts";

/** A sentence that cannot be analysed is an ordinary outcome while someone types. */
export interface Outcome {
  analysis: Analysis | null;
  problem: string | null;
  offers: Offers | null;
}

export type Continued = Record<"clean" | "noisy", Continuation>;

export interface StudyUpdate {
  reading?: Reading;
  progress?: Progress;
  study?: Study;
}

export interface StudyWithRows {
  study: Study;
  /** Its file for the explorer, unless it has too many. */
  rows?: Blob;
}

/** The Worker behind the charts. */
export class Lab extends PackHost {
  private readonly continuing = new Latest();

  async analyze(choice: SetupChoice, request: AnalysisRequest): Promise<Outcome> {
    // The runtime takes one run at a time.
    this.continuing.stop();
    await this.continuing.idle();
    const analyzer = await this.analyzerFor(choice);
    const outcome: Outcome = { analysis: null, problem: null, offers: null };
    try {
      outcome.offers = offersFor(analyzer.readClean(request));
      outcome.analysis = await analyzer.analyze(request);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      outcome.problem = error.message;
    }
    return outcome;
  }

  /** How a decoder-only model goes on from each sentence. Null if an analysis or a later call stopped it. */
  continue(choice: SetupChoice, request: AnalysisRequest): Promise<Continued | null> {
    return this.continuing.run(async (signal) =>
      (await this.analyzerFor(choice)).continue(request, { pause: listening(signal) }),
    );
  }

  /** The clean sentence with one error, other than `noisy` if there is another. */
  async inject(
    choice: SetupChoice,
    clean: Pick<AnalysisRequest, "clean" | "tags">,
    type: ErrorType,
    noisy: string,
  ): Promise<string | null> {
    const sentence = (await this.analyzerFor(choice)).readClean(clean);
    return drawAnother(sentence, type, noisy, Math.random);
  }

  /**
   * Runs until the corpus ends or `stop` is called. `tell` gets what was read, then the progress and the study so far.
   * Each batch waits for `turn`, which stops the study by answering false.
   */
  async study(
    choice: SetupChoice,
    dropped: Dropped,
    request: StudyRequest,
    tell: (update: StudyUpdate) => Promise<void>,
    turn: (batch: number) => Promise<boolean>,
  ): Promise<OrProblem<StudyWithRows>> {
    const signal = this.jobs.begin();
    const [{ runStudy }, { droppedCorpus }, { explorerFile, explorerLine }] = await Promise.all([
      import("../../study/run.ts"),
      import("./dropped-corpus.ts"),
      import("../../study/rows/explorer/file.ts"),
    ]);
    const { setup } = await this.analyzerFor(choice);
    let batch = 0;
    const lanes: BatchEncoder = {
      encode: async (sequences) => {
        if (!(await turn(batch++))) this.stop();
        signal.throwIfAborted();
        return setup.model.encoder.encode(sequences);
      },
    };
    return orProblem(async () => {
      const corpus = await droppedCorpus(dropped, setup.tagger.language);
      await tell({ reading: corpus.reading });
      const lines: string[] = [];
      const study = await runStudy({ ...setup, lanes }, corpus, request, {
        signal,
        onProgress: (progress) => void tell({ progress }),
        onPartial: (study) => void tell({ study }),
        onRows: (rows) => void (lines.length <= MOST_ROWS && lines.push(...rows.map(explorerLine))),
        rowDetail: { explorer: true },
      });
      return { study, rows: lines.length <= MOST_ROWS ? await explorerFile(lines) : undefined };
    });
  }

  /** What an analysis is measured against. */
  async plainPass(choice: SetupChoice, texts: string[]): Promise<void> {
    const { setup } = await this.analyzerFor(choice);
    await this.model.encoder.encode(texts.map((text) => frameText(setup, text)));
  }
}
