import { closedClassRule } from "./shared/closed-class.ts";

export const article = closedClassRule("ARTICLES", "articles");
