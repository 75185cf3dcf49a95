import { expose } from "comlink";
import { DivergenceDesk } from "../lib/site/worker/divergence-desk.ts";

expose(new DivergenceDesk());
