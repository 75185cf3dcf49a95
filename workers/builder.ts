import { expose } from "comlink";
import { BuilderDesk } from "../lib/site/worker/builder-desk.ts";

expose(new BuilderDesk());
