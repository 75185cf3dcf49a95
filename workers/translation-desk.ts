import { expose } from "comlink";
import { TranslationDesk } from "../lib/web/translation-desk.ts";

expose(new TranslationDesk());
