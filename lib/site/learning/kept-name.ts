/** The name of the probes and the study that a browser keeps for a model and its languages. A link holds only this. */
export const IN_BROWSER = "in-browser";
