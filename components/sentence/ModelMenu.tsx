import type { JSX } from "react";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { paperModelsMissing } from "../../lib/model/checkpoint/paper-models.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";

/** The site's models, and then those of the paper that it lacks. */
export function ModelMenu({ current, onPick }: { current: string; onPick(id: string): void }): JSX.Element {
  const listed = useCatalog(({ catalog }) => catalog!.models);
  const byBase = new Map(listed.map((entry) => [splitVariantId(entry.id).model, entry]));
  const models = [...byBase].map(([id, entry]) => ({ ...entry, id }));
  const missing = paperModelsMissing(listed);
  const face = (
    <>
      <span className="mr-1 text-muted">Model</span> <span className="max-w-44 truncate">{current}</span>{" "}
      <Icon name="chevron" />
    </>
  );
  return (
    <Menu face={face} className="button pr-1">
      {models
        .toSorted((a, b) => Number(b.id === DEFAULT_MODEL) - Number(a.id === DEFAULT_MODEL))
        .map(({ id, layers, heads }) => (
          <MenuItem key={id} onClick={() => id !== current && onPick(id)}>
            <span className="flex items-baseline justify-between gap-5">
              <span className={id === current ? "font-semibold" : ""}>{id}</span>{" "}
              <span className="shrink-0 text-xs text-muted">
                {layers} layers × {heads} heads
              </span>
            </span>
          </MenuItem>
        ))}
      {missing.length > 0 && (
        <section aria-label="The paper’s models" className="mt-1 grid gap-2 border-t border-rule p-2.5 text-xs">
          <p className="font-semibold">The paper’s models, which one command adds</p>
          {missing.map(({ id, languages, megabytes, licence, confirmed, command }) => (
            <p key={id}>
              <span className="mb-0.5 block text-muted">
                {languages} · {megabytes.toLocaleString("en")} MB · {licence}
                {!confirmed && " (unconfirmed)"}
              </span>
              <code className="py-0.5 text-[11px] [overflow-wrap:anywhere] select-all">{command}</code>
            </p>
          ))}
        </section>
      )}
    </Menu>
  );
}
