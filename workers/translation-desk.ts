import { expose } from "comlink";
import { TranslationDesk } from "../lib/site/worker/translation-desk.ts";

expose(new TranslationDesk());
