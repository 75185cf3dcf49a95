/** The name of the probes and the study that a browser keeps for a model and its languages. A link holds only this. */
export const IN_BROWSER = "in-browser";

export const PROBES_ELSEWHERE =
  "This link was made with probes that were trained in another browser, and it cannot carry them. Ask for their file and drop it here, or train your own.";
