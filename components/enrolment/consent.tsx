import { nanoid } from "nanoid";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { loadWorkspace } from "@/components/workspace/load-workspace";
import type { LinkParameters } from "@/lib/participant/protocol/requests";
import type { Entry } from "@/lib/participant/protocol/session-view";
import { enrol } from "@/lib/participant/workspace/browser/enter";
import { readHistoryNote, writeHistoryNote } from "@/lib/participant/workspace/browser/history-note";
import { ModeBadges } from "./mode-badges";
import { ReturnLink } from "./return-link";
import { Sheet } from "./sheet";

interface ConsentProps {
  studyId: string;
  parameters: LinkParameters;
  entry: Extract<Entry, { kind: "consent" }>;
  onEnrolled(participant: string): void;
}

export function Consent({ studyId, parameters, entry, onEnrolled }: ConsentProps): ReactNode {
  const [key] = useState(() => nanoid(32));
  const [declined, setDeclined] = useState(() => readHistoryNote().declined === true);
  function decline(choice: boolean): void {
    writeHistoryNote({ declined: choice });
    setDeclined(choice);
  }
  const agree = useAction(async () =>
    onEnrolled(await enrol({ study: studyId, version: entry.version, parameters, key })),
  );
  // The instructions try again if this fails, and say so.
  useEffect(() => void loadWorkspace(entry.completions).catch(() => {}), [entry.completions]);
  const bar = { title: entry.title, aside: <ModeBadges mode={entry.mode} /> };

  if (declined) {
    return (
      <Sheet key="declined" {...bar} heading="You have not joined the study">
        <p>Nothing about you was recorded. Thank you for considering it.</p>
        <div className="flex flex-wrap gap-2">
          <ReturnLink url={entry.declineUrl} />
          <Button size="lg" onClick={() => decline(false)}>
            Read the form again
          </Button>
        </div>
      </Sheet>
    );
  }
  return (
    <Sheet {...bar} heading="Consent to take part">
      <Markdown>{entry.consent}</Markdown>
      {agree.error && <Notice tone="danger">{agree.error}</Notice>}
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" size="lg" disabled={agree.busy} onClick={agree.run}>
          I agree to take part
        </Button>
        <Button size="lg" disabled={agree.busy} onClick={() => decline(true)}>
          I do not agree
        </Button>
      </div>
    </Sheet>
  );
}
