import { verbRule } from "./shared/verb.ts";

export const agreement = verbRule("agreement");
