import { z } from "zod";
import { MODES, type Mode } from "@/lib/definitions/study/vocabulary";

/** What the console's page is sent. */
export interface ReportView {
  mode: Mode;
  participants: Record<Mode, number>;
  /** The report's body. Null while the mode has no participant. */
  html: string | null;
}

export const reportQuerySchema = z.object({
  mode: z.enum(MODES).optional(),
  format: z.enum(["json", "html", "view"]).default("json"),
});
