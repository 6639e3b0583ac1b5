"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/shared/counted";
import { isAppError } from "@/lib/base/shared/errors";
import { useStorageState } from "@/lib/research/console/draft/browser/draft-storage";
import type { Draft } from "@/lib/research/console/draft/browser/draft-store";
import { mergeDrafts } from "@/lib/research/console/draft/draft";
import type { Side } from "@/lib/research/console/draft/merge-text";
import { sendStudy } from "@/lib/research/console/versions/browser/send-study";
import { FormDialog } from "../controls";
import { useStudy } from "../study-context";
import { Changes } from "./changes";
import { useDraft } from "./draft-context";
import { EditReviewNotices, useEditReview } from "./edit-review";

export function SaveBar(): ReactNode {
  const { unsaved, problems, tasks, undo, replace } = useDraft();
  const storage = useStorageState();
  const [dialog, setDialog] = useState<"save" | "discard" | null>(null);
  const close = (): void => setDialog(null);
  if (!unsaved) {
    if (dialog) close();
    return null;
  }
  const faults = [
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
    ...tasks.flatMap(({ faulty, summary }) => (faulty ? summary : [])),
  ];
  return (
    <section
      aria-label="Unsaved changes"
      className="pointer-events-none fixed inset-x-0 bottom-4 z-30 flex justify-center px-4"
    >
      <div className="pointer-events-auto flex items-center gap-3 rounded-xl border border-line-strong bg-surface py-2 pr-2 pl-4 text-[13px] shadow-lg">
        <span className="font-medium">Unsaved changes</span>
        <span className="text-muted">
          {storage === "refused" ? "Lost if you close this tab" : "Kept in this browser"}
        </span>
        {faults.length > 0 && <span className="text-danger">{counted(faults.length, "problem")}</span>}
        <Button variant="ghost" className="-mr-2" disabled={!undo} onClick={undo}>
          Undo
        </Button>
        <Button variant="ghost" onClick={() => setDialog("discard")}>
          Discard
        </Button>
        <Button variant="primary" onClick={() => setDialog("save")}>
          Review and save
        </Button>
      </div>
      {dialog === "save" && <SaveDialog draft={unsaved} faults={faults} onClose={close} />}
      {dialog === "discard" && (
        <FormDialog
          wide
          danger
          title="Discard these changes?"
          submit="Discard changes"
          onSubmit={() => replace(undefined)}
          onClose={close}
        >
          <Changes before={unsaved.base} after={unsaved.files} />
        </FormDialog>
      )}
    </section>
  );
}

function SaveDialog({
  draft,
  faults,
  onClose,
}: {
  draft: Draft;
  faults: string[];
  onClose(): void;
}): ReactNode {
  const saved = useStudy();
  const { replace } = useDraft();
  const behind = draft.basedOn !== saved.version;
  const review = useEditReview(behind || faults.length > 0 ? undefined : draft.files);

  async function save(): Promise<void> {
    try {
      await sendStudy(draft.files, { basedOn: draft.basedOn });
    } catch (error) {
      if (isAppError(error, "conflict")) await saved.refresh();
      throw error;
    }
    await saved.refresh();
    replace(undefined);
  }

  return (
    <FormDialog
      key={draft.basedOn}
      wide
      title="Save a new version"
      submit={`Save version ${saved.version + 1}`}
      disabled={behind || faults.length > 0 || review.blocksSaving}
      onSubmit={save}
      onClose={onClose}
    >
      {behind && <MergeOffer draft={draft} />}
      {faults.length > 0 && (
        <Notice tone="danger">{["Fix these problems first:", ...faults].join("\n")}</Notice>
      )}
      <EditReviewNotices {...review} />
      {saved.status !== "draft" && (
        <p className="text-muted">
          Participants who have already started stay on their version. New participants get this one.
        </p>
      )}
      <Changes before={draft.base} after={draft.files} />
    </FormDialog>
  );
}

function MergeOffer({ draft }: { draft: Draft }): ReactNode {
  const { version, files: theirs } = useStudy();
  const { replace } = useDraft();
  const sides = { base: draft.base, mine: draft.files, theirs };
  const { clashes } = mergeDrafts(sides, "mine");
  const merge = (prefer: Side): void =>
    replace({ basedOn: version, base: theirs, files: mergeDrafts(sides, prefer).files });
  return (
    <div className="space-y-2 border-b pb-3">
      <Notice tone="warning">
        Version {version} was saved while you worked on version {draft.basedOn}.{" "}
        {clashes.length > 0
          ? `You both changed the same lines of ${clashes.join(", ")}.`
          : "Its changes do not overlap with yours."}
      </Notice>
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => merge("mine")}>
          {clashes.length > 0 ? "Merge, and keep my version of conflicts" : "Combine both"}
        </Button>
        {clashes.length > 0 && (
          <Button onClick={() => merge("theirs")}>Merge, and keep their version of conflicts</Button>
        )}
      </div>
      <details>
        <summary className="cursor-pointer py-1 text-muted">What they changed</summary>
        <Changes before={draft.base} after={theirs} />
      </details>
    </div>
  );
}
