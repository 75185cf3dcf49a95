import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

/** Every rule runs. It only saves listing each element that passed, and a second tab for frames, which we have none of. */
export const axe = (page: Page) => new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
