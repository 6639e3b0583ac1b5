import { z } from "zod";

export const MOMENT_COLUMNS = {
  required: [
    ...["participant_id", "attempt_id", "number", "trigger", "available", "probability", "assigned"],
    ...["score_before", "score_gain"],
  ] as const,
  optional: [
    ...["condition", "excluded", "had_error", "seconds_since_interruption", "window_seconds", "window_cut"],
    ...["seconds_to_keystroke", "asked", "answer"],
  ] as const,
};

/** Looser than the export's own types, so that a table made in R or a spreadsheet reads too. */
export const MOMENTS_READ_AS = {
  trigger: z.string(),
  probability: z.number().nullable(),
  assigned: z.boolean().nullable(),
  answer: z.boolean().nullable(),
};
