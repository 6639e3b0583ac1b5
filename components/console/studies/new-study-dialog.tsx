"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { requireNewId } from "@/lib/research/console/draft/study-edits";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { copyStudy, idFromTitle } from "@/lib/research/console/studies/new-study";
import type { ReadyStudy } from "@/lib/research/console/studies/ready-study";
import type { StudySummary } from "@/lib/research/console/studies/study-summary";
import { sendStudy } from "@/lib/research/console/versions/browser/send-study";
import { ChoiceCards } from "../choice-cards";
import { FormDialog } from "../controls";

export interface StudySources {
  ready: ReadyStudy[];
  studies: StudySummary[];
  onClose(): void;
}

/** No id can be empty. */
const OWN = "";

export function NewStudyDialog({ ready, studies, onClose }: StudySources): ReactNode {
  const router = useRouter();
  const [title, setTitle] = useState("");
  const [typedId, setTypedId] = useState<string>();
  const [start, setStart] = useState("need-help");
  const [own, setOwn] = useState(studies[0]?.id ?? "");
  const id = typedId ?? idFromTitle(title);
  const choices = ready.map(({ id: value, description }) => ({ value, title: value, detail: description }));
  if (studies.length > 0) {
    choices.push({
      value: OWN,
      title: "One of your studies",
      detail: "Its latest version, without its data.",
    });
  }

  async function create(): Promise<void> {
    requireNewId(
      id.trim(),
      studies.map((study) => study.id),
    );
    const { files } =
      ready.find((study) => study.id === start) ?? (await adminApi.json<StudyDetail>(`/studies/${own}`));
    await sendStudy(copyStudy(files, { id: id.trim(), title }), { basedOn: 0 });
    router.push(`/admin/studies/${id.trim()}/design`);
  }

  return (
    <FormDialog wide title="New study" submit="Create study" onSubmit={create} onClose={onClose}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Title" hint="Participants see this, so do not reveal what the study tests.">
          <Input required value={title} onChange={({ target }) => setTitle(target.value)} />
        </Field>
        <Field label="Id" hint={`The link will end in /s/${id || "…"}. It cannot change later.`}>
          <Input required value={id} onChange={({ target }) => setTypedId(target.value)} />
        </Field>
      </div>
      <ChoiceCards
        label="Start from"
        className="sm:grid-cols-2"
        choices={choices}
        value={start}
        onChange={setStart}
      />
      {start === OWN && (
        <Field label="Study to copy">
          <Select value={own} onChange={({ target }) => setOwn(target.value)}>
            {studies.map((study) => (
              <option key={study.id} value={study.id}>
                {study.title} ({study.id})
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}
