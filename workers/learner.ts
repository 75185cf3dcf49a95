import { expose } from "comlink";
import { Learner } from "../lib/site/worker/learner.ts";

expose(new Learner());
