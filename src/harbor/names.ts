/** Harbor wants "org/name", so an exported task whose name has no slash gets this before it. */
export const EXPORT_PREFIX = "tieout/";

/** What an exported task's verifier submits as the model when the run does not name one. */
export const UNNAMED_MODEL = "unspecified";
