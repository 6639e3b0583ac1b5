"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/ui/use-action";
import { MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { counted } from "@/lib/base/shared/counted";
import type { StudyFiles } from "@/lib/research/console/draft/draft";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { readUpload } from "@/lib/research/console/studies/new-study";
import { readyTasks } from "@/lib/research/console/studies/ready-study";
import { readChosenFile, readTaskFolders } from "@/lib/research/console/tasks/browser/files";
import { sendStudy } from "@/lib/research/console/versions/browser/send-study";
import { FileButton, FormDialog } from "../controls";
import { Changes } from "../draft/changes";
import { EditReviewNotices, useEditReview } from "../draft/edit-review";
import { ErrorNotice } from "../page";
import type { StudySources } from "./new-study-dialog";

/** A file whose id is new starts a study. Otherwise it becomes that study's next version, after a look at the diff. */
export function UploadDialog({ file, ready, studies, onClose }: StudySources & { file: File }): ReactNode {
  const router = useRouter();
  const [chosenTasks, setChosenTasks] = useState<StudyFiles["tasks"]>({});
  const reading = useAction(async () => {
    const source = { file: file.name, yaml: await readChosenFile(file, MAX_YAML_CHARACTERS) };
    const { id } = readUpload(source, []);
    const exists = studies.some((study) => study.id === id);
    return { source, saved: exists ? await adminApi.json<StudyDetail>(`/studies/${id}`) : undefined };
  });
  const read = useEffectEvent(() => void reading.run());
  useEffect(() => read(), []);
  const choosing = useAction(async (files: File[]) => {
    const { tasks, ignored } = await readTaskFolders(files);
    setChosenTasks({ ...chosenTasks, ...tasks });
    return ignored;
  });

  const { source, saved } = reading.result ?? {};
  const upload = source && readUpload(source, [chosenTasks, saved?.files.tasks ?? {}, readyTasks(ready)]);
  const files = upload && { ...upload.files, tasks: { ...saved?.files.tasks, ...upload.files.tasks } };
  const review = useEditReview(upload?.missing.length === 0 ? files : undefined);

  async function save(): Promise<void> {
    if (files) await sendStudy(files, { basedOn: saved?.version ?? 0 });
    router.push(`/admin/studies/${upload?.id}/design`);
  }

  return (
    <FormDialog
      wide
      title={`Upload ${file.name}`}
      submit={saved ? `Save version ${saved.version + 1}` : "Create study"}
      disabled={!upload || upload.missing.length > 0 || review.blocksSaving}
      onSubmit={save}
      onClose={onClose}
    >
      {reading.busy && <Spinner label="Reading" />}
      <ErrorNotice
        error={reading.error && `${reading.error}\n\nNothing was saved. Fix the file and upload it again.`}
      />
      {upload && (
        <>
          <p>
            {saved
              ? `There is a study “${upload.id}” already, so this becomes its next version.`
              : `This starts the study “${upload.id}” as a draft, with ${counted(Object.keys(upload.files.tasks).length + upload.missing.length, "task")}.`}
          </p>
          {upload.missing.length > 0 ? (
            <Notice tone="warning">
              Choose the folder that contains these tasks: {upload.missing.join(", ")}.
            </Notice>
          ) : (
            <p className="text-muted">
              All of its tasks were found. To use your own copies instead, choose their folder.
            </p>
          )}
          <FileButton folder label="Choose task folders" busy={choosing.busy} onFiles={choosing.run} />
          <ErrorNotice error={choosing.error} />
          {choosing.result && choosing.result.length > 0 && (
            <Notice tone="warning">
              These files are no part of a task, so they are ignored: {choosing.result.join(", ")}.
            </Notice>
          )}
          <EditReviewNotices {...review} />
          {saved && files && <Changes before={saved.files} after={files} />}
        </>
      )}
    </FormDialog>
  );
}
