import type { JSX } from "react";
import { shortened } from "../../lib/base/format.ts";
import { MAX_CHARACTERS } from "../../lib/base/limits.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";

/** Once the clean sentence has changed, says which one the reference translates, and lets the user vouch for it. */
function EarlierSentence(): JSX.Element | null {
  const typed = useSentence(({ belongings, view }) =>
    belongings?.reference?.clean === view.clean ? undefined : belongings?.reference,
  );
  const inUse = useSentence(({ view }) => view.reference !== undefined);
  if (!typed) return null;
  const sentence = `“${shortened(typed.clean, 80)}”`;
  return (
    <p className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1 sm:ml-27.5">
      {inUse ? `This reference was typed for ${sentence}` : `Your reference is set aside, since it was for ${sentence}`}
      <button className="button" onClick={() => changeView({ reference: typed.text })}>
        {inUse ? "It still fits" : "Use it here"}
      </button>
    </p>
  );
}

export function ReferenceField(): JSX.Element {
  const reference = useSentence(({ view }) => view.reference ?? "");
  return (
    <div className="mt-2 mb-4 text-xs text-muted">
      <label className="flex items-baseline">
        <span className="w-16 shrink-0 sm:w-27.5">Reference</span>
        <input
          value={reference}
          maxLength={MAX_CHARACTERS}
          placeholder="Optional, to score against"
          onChange={({ target }) => changeView({ reference: target.value || undefined }, "replace")}
          className="touch-target w-0 grow rounded-md border border-rule px-2.5 py-1 font-serif text-[17px] text-text placeholder:text-muted hover:border-muted"
        />
      </label>
      <EarlierSentence />
    </div>
  );
}
