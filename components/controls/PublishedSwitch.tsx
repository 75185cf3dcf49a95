import type { JSX } from "react";
import { Switch } from "./Choices.tsx";

const ABOUT =
  "Off: the standardised distance and calibrated probes. On: the paper’s own measures, by which any two words converge.";

/** The one switch between our measures and the paper's, on every page that has both. */
export function PublishedSwitch({ on, onChange }: { on: boolean; onChange(on: boolean): void }): JSX.Element {
  return (
    <span title={ABOUT} className="inline-flex">
      <Switch {...{ on, onChange }}>As published</Switch>
    </span>
  );
}
