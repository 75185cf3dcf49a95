import type { JSX } from "react";
import { useShallow } from "zustand/shallow";
import { ERROR_NAMES, ERROR_TYPES } from "../../lib/noise/error-types.ts";
import { inject, pickExample, typeClean, typeNoisy } from "../../lib/site/stores/sentence/actions.ts";
import { startAttack } from "../../lib/site/stores/sentence/attack.ts";
import { EXAMPLES } from "../../lib/site/stores/sentence/examples.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Field } from "../controls/Field.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";

function InjectButtons(): JSX.Element {
  const offers = useSentence((state) => state.offers);
  return (
    <>
      {ERROR_TYPES.map((type) => {
        const name = ERROR_NAMES[type];
        const label = `Inject ${name} error`;
        const obstacle = offers?.obstacles[type];
        // Still a button, so that a finger or a key can ask why as well as a pointer.
        return obstacle ? (
          <Menu
            key={type}
            label={`${label}: ${obstacle}`}
            face={<span title={obstacle}>{name}</span>}
            className="button border-dashed text-muted"
          >
            <p className="px-2.5 py-1.5">{obstacle}</p>
          </Menu>
        ) : (
          <button
            key={type}
            aria-label={label}
            title="Press again to draw another"
            className="button"
            onClick={() => inject(type)}
          >
            {name}
          </button>
        );
      })}
    </>
  );
}

function AttackButton(): JSX.Element | null {
  const translates = useSentence(({ resolved }) => resolved?.translates && !resolved.awaited);
  return translates ? (
    <button
      className="button"
      aria-label="Inject errors with MORPHEUS"
      title="Search for the inflections that hurt the translation most"
      onClick={startAttack}
    >
      MORPHEUS
    </button>
  ) : null;
}

/** `withAttack` is for a page that shows the search. */
export function Editor({ withAttack }: { withAttack?: boolean }): JSX.Element {
  const [clean = "", noisy = "", source = "en"] = useSentence(
    useShallow(({ view, resolved }) => [view.clean, view.noisy, resolved?.setup.source]),
  );
  return (
    <div className="grid content-start gap-1.5">
      <Field name="Clean" ink="clean" value={clean} placeholder="Type a correct sentence" onChange={typeClean} />
      <Field
        name="Noisy"
        ink="noisy"
        value={noisy}
        placeholder="The same sentence, with an error"
        onChange={typeNoisy}
      />
      <div id="inject" className="mt-0.5 flex flex-wrap items-center gap-1.5 max-sm:gap-1 max-sm:[&>.button]:px-1.5">
        <span className="text-xs text-muted sm:mr-1.5 sm:w-10">Inject</span>
        <InjectButtons />
        {withAttack && <AttackButton />}
        <Menu
          className="button ml-auto pr-1"
          face={
            <>
              Examples <Icon name="chevron" />
            </>
          }
        >
          {EXAMPLES[source].map((example) => (
            <MenuItem key={example.name} onClick={() => pickExample(example)}>
              <span className="block text-xs text-muted">{example.name}</span>
              <span className="font-serif text-[15px]">{example.noisy}</span>
            </MenuItem>
          ))}
        </Menu>
      </div>
    </div>
  );
}
