import { expose } from "comlink";
import { DivergenceDesk } from "../lib/web/divergence-desk.ts";

expose(new DivergenceDesk());
