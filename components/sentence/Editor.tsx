import type { JSX } from "react";
import { useShallow } from "zustand/shallow";
import { ERROR_TYPES, type ErrorType, PAPER_TYPES, typeTitle } from "../../lib/noise/error-types.ts";
import { inject, pickExample, typeClean, typeNoisy } from "../../lib/site/stores/sentence/actions.ts";
import { startAttack } from "../../lib/site/stores/sentence/attack.ts";
import { EXAMPLES } from "../../lib/site/stores/sentence/examples.ts";
import { changeView, modelKind, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { DEFAULT_LANGUAGE, knownLanguage, type Language } from "../../lib/text/languages.ts";
import { Field } from "../controls/Field.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";

function InjectButtons(): JSX.Element {
  const offers = useSentence((state) => state.offers);
  return (
    <>
      {PAPER_TYPES.map((type) => {
        const name = typeTitle(type);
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

function Choice({ name, note }: { name: string; note: string }): JSX.Element {
  return (
    <>
      <span className="block">{name}</span> <span className="block max-w-64 text-xs text-muted">{note}</span>
    </>
  );
}

/** What each looks like. These are no errors of the user's sentence. */
const SAMPLES: Partial<Record<ErrorType, Record<Language, string>>> = {
  agreement: { en: "she walk", fr: "ils mange" },
  verbform: { en: "has eat", fr: "a manger" },
  typo: { en: "becuase", fr: "beacoup" },
  order: { en: "drinks always tea", fr: "je souvent mange" },
  missing: { en: "I have dog", fr: "j’aime chocolat" },
  extra: { en: "discuss about it", fr: "je veux de partir" },
};

function showDecoderOffer(): void {
  changeView({ translate: true });
  requestAnimationFrame(() => document.getElementById("translations")!.scrollIntoView({ block: "center" }));
}

function MoreErrors({ withAttack }: { withAttack?: boolean }): JSX.Element {
  const offers = useSentence((state) => state.offers);
  const source = useSentence(({ resolved }) => knownLanguage(resolved?.setup.source) ?? DEFAULT_LANGUAGE);
  const translates = useSentence(({ resolved }) => resolved?.translates && !resolved.awaited);
  const lacksDecoder = useSentence(({ resolved }) => resolved?.decoderBytes !== undefined);
  const isTranslator = useSentence(modelKind) === "translate";
  const face = (
    <>
      more <Icon name="chevron" />
    </>
  );
  return (
    <Menu label="Inject more types of error" face={face} className="button pr-1">
      {ERROR_TYPES.filter((type) => !PAPER_TYPES.includes(type)).map((type) => {
        const [name, obstacle, sample] = [typeTitle(type), offers?.obstacles[type], SAMPLES[type]?.[source]];
        return obstacle ? (
          <p key={type} className="px-2.5 py-1.5 text-muted">
            <Choice name={name} note={obstacle} />
          </p>
        ) : (
          <MenuItem key={type} onClick={() => inject(type)}>
            <Choice name={name} note={sample ? `As in “${sample}”` : ""} />
          </MenuItem>
        );
      })}
      {withAttack && !isTranslator && (
        <p className="mt-1 border-t border-rule px-2.5 pt-2.5 pb-1.5 text-muted">
          <Choice name="MORPHEUS" note="It attacks a translation, and this model does not translate." />
        </p>
      )}
      {withAttack && (translates || lacksDecoder) && (
        <div className="mt-1 border-t border-rule pt-1">
          <MenuItem onClick={lacksDecoder ? showDecoderOffer : startAttack}>
            <Choice
              name="MORPHEUS"
              note={
                lacksDecoder
                  ? "It attacks a translation, so get the decoder first."
                  : "Search for the inflections that hurt the translation most"
              }
            />
          </MenuItem>
        </div>
      )}
    </Menu>
  );
}

export function ExampleMenu({ className }: { className: string }): JSX.Element {
  const source = useSentence(({ resolved }) => resolved?.setup.source ?? DEFAULT_LANGUAGE);
  const face = (
    <>
      Examples{" "}
      <span className="contents max-sm:hidden">
        <Icon name="chevron" />
      </span>
    </>
  );
  return (
    <Menu className={`button ml-auto max-sm:px-1.5 sm:pr-1 ${className}`} face={face}>
      {EXAMPLES[source].map((example) => (
        <MenuItem key={example.name} onClick={() => pickExample(example)}>
          <span className="block text-xs text-muted">{example.name}</span>
          <span className="font-serif text-[15px]">{example.noisy}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}

/** The sentence page shows MORPHEUS's search, and on a phone has the examples beside its heading. */
export function Editor({ isOnSentencePage }: { isOnSentencePage?: boolean }): JSX.Element {
  const [clean = "", noisy = ""] = useSentence(useShallow(({ view }) => [view.clean, view.noisy]));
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
        <MoreErrors withAttack={isOnSentencePage} />
        <ExampleMenu className={isOnSentencePage ? "max-sm:hidden" : ""} />
      </div>
    </div>
  );
}
