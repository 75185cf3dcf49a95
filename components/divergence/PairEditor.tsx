import type { JSX } from "react";
import { CORRUPTION_NAMES, CORRUPTION_TYPES } from "../../lib/divergence/synthetic/types.ts";
import { changePair, corrupt, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { PAIR_EXAMPLES } from "../../lib/site/stores/divergence/examples.ts";
import { Field } from "../controls/Field.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";

function Examples(): JSX.Element {
  const face = (
    <>
      Examples <Icon name="chevron" />
    </>
  );
  return (
    <Menu className="button ml-auto pr-1" face={face}>
      {PAIR_EXAMPLES.map(({ name, source, target }) => (
        <MenuItem key={name} onClick={() => changePair({ source, target })}>
          <span className="block text-xs text-muted">{name}</span>
          <span className="font-serif text-[15px]">{source}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}

export function PairEditor(): JSX.Element {
  const { view, obstacle, shown, swapped, corrupting } = useDivergence();
  const { source = "", target = "", original, corruption } = view;
  return (
    <div className="grid content-start gap-1.5">
      <Field
        name="English"
        ink="text"
        value={source}
        placeholder="Type a sentence"
        onChange={(text) => changePair({ source: text }, "replace")}
      />
      <Field
        name="French"
        ink="text"
        value={target}
        placeholder="Its translation"
        onChange={(text) => changePair({ target: text }, "replace")}
      />
      <div className="mt-0.5 flex flex-wrap items-center gap-1.5">
        <span className="text-xs text-muted max-sm:w-full sm:mr-1.5 sm:w-10">Corrupt</span>
        {CORRUPTION_TYPES.map((type) => (
          <button
            key={type}
            aria-label={`Corrupt by ${CORRUPTION_NAMES[type]}`}
            title="Press again to draw another"
            disabled={!shown}
            aria-busy={type === corrupting}
            className={`button ${type === (corrupting ?? corruption) ? "border-masked text-masked" : ""} ${type === corrupting ? "motion-safe:animate-pulse" : ""}`}
            onClick={() => void corrupt(type)}
          >
            {type}
          </button>
        ))}
        {original !== undefined && (
          <button className="button" onClick={() => changePair({ source: original })}>
            Undo
          </button>
        )}
        <Examples />
      </div>
      <p role="status" className={`text-xs sm:ml-13 ${corrupting ? "text-muted" : "text-noisy"}`}>
        {corrupting ? `Making a ${CORRUPTION_NAMES[corrupting]}…` : obstacle}
        {swapped && !corrupting && !obstacle && (
          <>
            The English box seems to hold French, and the French box English.{" "}
            <button className="button ml-1" onClick={() => changePair({ source: target, target: source })}>
              Swap them
            </button>
          </>
        )}
      </p>
    </div>
  );
}
