import { z } from "zod";
import { STUDY_STATUSES, type StudyStatus } from "@/lib/definitions/study/vocabulary";

/** A live study closes before it does anything else, so that no recruit becomes a pilot by a slip. */
export const NEXT_STATUSES: Record<StudyStatus, StudyStatus[]> = {
  draft: ["pilot"],
  pilot: ["draft", "closed", "live"],
  live: ["closed"],
  closed: ["pilot", "live"],
};

/** PUT /api/admin/studies/[study]/status */
export const statusChangeSchema = z.object({
  status: z.enum(STUDY_STATUSES),
  version: z.int().optional().describe("Refuses to go live unless this is the latest version."),
  acceptWarnings: z.boolean().default(false).describe("Goes live although a check gives a warning."),
});
export type StatusChange = z.output<typeof statusChangeSchema>;
