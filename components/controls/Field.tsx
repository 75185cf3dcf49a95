import type { JSX } from "react";
import type { Ink } from "../../lib/figures/figure.ts";
import type { Keystroke } from "../../lib/text/anchors.ts";

interface Props {
  name: string;
  /** Of the name. */
  ink: Ink;
  value: string;
  placeholder: string;
  onChange(text: string, keystroke: Keystroke): void;
}

/** One sentence, which grows with its text. */
export function Field({ name, ink, value, placeholder, onChange }: Props): JSX.Element {
  return (
    <label className="flex items-baseline gap-3">
      <span className="w-10 shrink-0 text-xs font-semibold" style={{ color: `var(--${ink})` }}>
        {name}
      </span>
      <textarea
        aria-label={`${name} sentence`}
        rows={1}
        value={value}
        placeholder={placeholder}
        spellCheck={false}
        autoCorrect="off"
        autoCapitalize="off"
        onChange={({ target, nativeEvent }) =>
          onChange(target.value, { caret: target.selectionEnd, typed: (nativeEvent as InputEvent).data ?? undefined })
        }
        onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && event.preventDefault()}
        className={`field-sizing-content max-h-28 w-0 grow resize-none rounded-md border border-rule px-2.5 py-1 touch:py-2.5 font-serif text-[17px] leading-snug placeholder:text-muted hover:border-muted ${value.length > 110 ? "lg:text-[14px]" : ""}`}
      />
    </label>
  );
}
