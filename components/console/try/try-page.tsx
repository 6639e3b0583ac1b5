"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { useDraft } from "../draft/draft-context";
import { Page } from "../page";
import { useStudy } from "../study-context";
import { BotsSection } from "./bots-section";
import { TrialSection } from "./trial-section";

export function TryPage(): ReactNode {
  const { version } = useStudy();
  return (
    <Page>
      {useDraft().unsaved && (
        <Notice tone="warning">
          Previews and bots use version {version}. Save your changes to try them.
        </Notice>
      )}
      <TrialSection />
      <BotsSection />
    </Page>
  );
}
