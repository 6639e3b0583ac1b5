"use client";

import { type ReactNode, useId, useState } from "react";
import useSWR from "swr";
import { Field, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/shared/counted";
import type { ListCheck, ListUpload } from "@/lib/research/console/recruit/invitation-list";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { Checkbox, FormDialog } from "../controls";
import { ErrorNotice } from "../page";

export interface ChosenList {
  file: string;
  text: string;
  headings: string[];
  usual?: string;
}

export function checkList(path: string, upload: ListUpload): Promise<ListCheck> {
  return adminApi.json(path, { body: { ...upload, dryRun: true } });
}

interface ListDialogProps {
  path: string;
  list: ChosenList;
  onSubmit(upload: ListUpload): Promise<void>;
  onClose(): void;
}

/** Asks which column holds the ids, and shows what that choice would do. */
export function ListDialog({ path, list, onSubmit, onClose }: ListDialogProps): ReactNode {
  const { file, text, headings, usual } = list;
  const [idColumn, setIdColumn] = useState(usual);
  const [samePeople, setSamePeople] = useState(false);
  const dialog = useId();
  const isChosen = idColumn !== undefined || headings.length === 0;
  const { data: preview, error } = useSWR<ListCheck, Error>(
    isChosen ? [dialog, idColumn] : null,
    () => checkList(path, { file, text, idColumn }),
    { shouldRetryOnError: false },
  );
  const hasClashes = (preview?.clashes.length ?? 0) > 0;
  const isReady = preview !== undefined && (samePeople || !hasClashes);
  return (
    <FormDialog
      wide
      title={`Upload ${file}`}
      submit={preview?.added === 0 && isReady ? "Update the list" : "Make links"}
      disabled={!isReady}
      onSubmit={() => onSubmit({ file, text, idColumn, samePeople })}
      onClose={onClose}
    >
      {headings.length > 0 && (
        <Field
          label="Id column"
          hint="Its values become the recruitment ids, so each person needs a different one across all your lists."
        >
          <Select
            value={idColumn ?? ""}
            onChange={({ target }) => {
              setIdColumn(target.value);
              setSamePeople(false);
            }}
          >
            <option value="" hidden>
              Choose a column
            </option>
            {headings.map((heading) => (
              <option key={heading} value={heading}>
                {heading}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <ErrorNotice error={error?.message} />
      {preview && hasClashes && (
        <>
          <Notice tone={samePeople ? "neutral" : "danger"} className="wrap-break-word">
            {[
              "Some ids seem to belong to other people. Choose another id column, or change the ids in the file.",
              ...preview.clashes,
            ].join("\n")}
          </Notice>
          <Checkbox
            label="These are the same people"
            hint="They keep their links, and their details are updated from this file."
            checked={samePeople}
            onChange={({ target }) => setSamePeople(target.checked)}
          />
        </>
      )}
      {isReady && (
        <>
          {preview.warnings.length > 0 && <Notice tone="warning">{preview.warnings.join("\n")}</Notice>}
          <p role="status">
            This makes {counted(preview.added, "new link")}.
            {preview.known > 0 &&
              ` ${counted(preview.known, "person", "people")} will keep the link that they have.`}
            {preview.repeats > 0 && ` It leaves out ${counted(preview.repeats, "repeated row")}.`}
          </p>
        </>
      )}
      {headings.length > 1 && (
        <p className="text-muted">
          All columns are stored and included when you download the links. Remove any personal data that you
          do not need before you upload.
        </p>
      )}
    </FormDialog>
  );
}
