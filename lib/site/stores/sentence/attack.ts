import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import type { Attempt, MorpheusStep } from "../../../noise/morpheus/morpheus.ts";
import { Superseded } from "../../client/connection.ts";
import { dismiss } from "../../client/notices.ts";
import { translationSupervisor } from "../../client/supervisors.ts";
import type { SentenceView } from "../../links/sentence-link.ts";
import { asksTheSame, changeView, notifyOfView, translationChoice, useSentence } from "./sentence.ts";

/** The MORPHEUS search on the clean sentence. */
export const useAttack = create<{ running: boolean; step: MorpheusStep | null }>(() => ({
  running: false,
  step: null,
}));

const latest = new Latest();
let lastNotice = "";

/** The typed reference, but not while its field is out of sight. */
export function attackReference({ translate, reference }: SentenceView): string | undefined {
  return (translate && reference?.trim()) || undefined;
}

function end(worst?: Attempt): void {
  latest.stop();
  if (worst?.changes.length) changeView({ noisy: worst.text, error: 1, probe: "morpheus", translate: true });
  useAttack.setState({ running: false, step: null });
}

/** The worst sentence so far becomes the noisy one. */
export function stopAttack(): void {
  end(useAttack.getState().step?.worst);
}

export async function startAttack(): Promise<void> {
  const state = useSentence.getState();
  const { view, resolved } = state;
  const signal = latest.begin();
  dismiss(lastNotice);
  useAttack.setState({ running: true, step: null });
  // Its result would overwrite what the user did meanwhile.
  const unsubscribe = useSentence.subscribe(({ view: now }) => {
    if (!asksTheSame(now, view) && !signal.aborted) end();
  });
  const notify = (message: string): void => notifyOfView((lastNotice = message), view);
  const onStep = proxy((step: MorpheusStep) => void (!signal.aborted && useAttack.setState({ step })));
  try {
    const result = await translationSupervisor.run(resolved!.pack, async (desk) =>
      !signal.aborted
        ? desk.attack(
            translationChoice(state),
            { clean: view.clean ?? "", tags: view.tags },
            attackReference(view),
            onStep,
          )
        : null,
    );
    if (signal.aborted) return;
    if (result?.noisy.changes.length === 0)
      notify("MORPHEUS found no other form of a noun, verb or adjective that lowers this sentence’s BLEU.");
    end(result?.noisy);
  } catch (error) {
    if (signal.aborted) return;
    // A sentence that is refused would be refused again.
    const remedy = (error as Error).name === "UserError" ? "" : " Choose MORPHEUS to try again.";
    if (!(error instanceof Superseded)) notify(messageOf(error) + remedy);
    end();
  } finally {
    unsubscribe();
  }
}
