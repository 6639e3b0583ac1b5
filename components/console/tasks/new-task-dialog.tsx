"use client";

import { type ReactNode, useState } from "react";
import { requireNewId } from "@/lib/research/console/draft/study-edits";
import { putTasks } from "@/lib/research/console/draft/task-edits";
import { newProject, newTask } from "@/lib/research/console/tasks/new-task";
import { ChoiceCards } from "../choice-cards";
import { useDraft } from "../draft/draft-context";
import { IdDialog } from "../forms/id-dialog";

const KINDS = [
  { value: "file", title: "One file", detail: "Participants write a single Python file." },
  {
    value: "project",
    title: "Project",
    detail: "Several files, with data and pytest tests that they can run.",
  },
];

export function NewTaskDialog({
  onAdded,
  onClose,
}: {
  onAdded(id: string): void;
  onClose(): void;
}): ReactNode {
  const { tasks, update } = useDraft();
  const [kind, setKind] = useState("file");
  function create(id: string): void {
    requireNewId(
      id,
      tasks.map((task) => task.id),
    );
    const task = kind === "project" ? newProject(id) : newTask(id);
    update((files) => putTasks(files, { [id]: task }, tasks[0]?.type ?? null));
    onAdded(id);
  }
  return (
    <IdDialog title="New task" submit="Add task" onSubmit={create} onClose={onClose}>
      <ChoiceCards label="Kind" choices={KINDS} value={kind} onChange={setKind} />
    </IdDialog>
  );
}
