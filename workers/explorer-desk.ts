import { expose } from "comlink";
import { ExplorerDesk } from "../lib/site/worker/explorer-desk.ts";

expose(new ExplorerDesk());
