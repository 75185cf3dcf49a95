import { expose } from "comlink";
import { Lab } from "../lib/site/worker/lab.ts";

expose(new Lab());
