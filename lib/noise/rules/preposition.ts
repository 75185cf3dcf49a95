import { closedClassRule } from "./shared/closed-class.ts";

export const preposition = closedClassRule("PREPOSITIONS", "prepositions");
