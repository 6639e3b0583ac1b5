"use client";

import { createContext, use } from "react";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";

export interface CurrentStudy extends StudyDetail {
  /** The study's path under both /admin and /api/admin. */
  path: string;
  refresh(): Promise<unknown>;
}

export const StudyContext = createContext<CurrentStudy | null>(null);

/** The saved study, for any page under /admin/studies/[study]. */
export function useStudy(): CurrentStudy {
  const study = use(StudyContext);
  if (!study) throw new Error("useStudy needs the study layout around it.");
  return study;
}
