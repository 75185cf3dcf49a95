import { expose } from "comlink";
import { Lab } from "../lib/web/lab.ts";

expose(new Lab());
