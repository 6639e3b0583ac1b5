"use client";

import { type ReactNode, useId } from "react";
import useSWR from "swr";
import { Notice } from "@/components/ui/notice";
import type { StudyFiles } from "@/lib/research/console/draft/draft";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import type { EditReview } from "@/lib/research/console/versions/design-changes";

/** Asks the server what saving these files would mean. If it cannot answer, the save itself will say why. */
export function useEditReview(files: StudyFiles | undefined): EditReview & { blocksSaving: boolean } {
  // Each dialog asks afresh, since participants may have joined since the last one.
  const dialog = useId();
  const { data, isLoading } = useSWR(files && [dialog, JSON.stringify(files)], () =>
    adminApi.json<EditReview>("/studies", { body: { ...files, dryRun: true } }),
  );
  const { problems = [], warnings = [] } = data ?? {};
  return { problems, warnings, blocksSaving: isLoading || problems.length > 0 };
}

export function EditReviewNotices({ problems, warnings }: EditReview): ReactNode {
  const lead = "This version cannot be saved, because the study already has live participants.";
  if (problems.length > 0) return <Notice tone="danger">{[lead, ...problems].join("\n")}</Notice>;
  return warnings.length > 0 && <Notice tone="warning">{warnings.join("\n")}</Notice>;
}
