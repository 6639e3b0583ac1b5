"use client";

import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { putTasks, removeTask } from "@/lib/research/console/draft/task-edits";
import { newTask } from "@/lib/research/console/tasks/new-task";
import { isOneFileTask } from "@/lib/research/console/tasks/project-files";
import type { ListedTask } from "@/lib/research/console/tasks/task-facts";
import { BusyButton, FormDialog } from "../controls";
import { useDraft } from "../draft/draft-context";
import { ErrorNotice, Section } from "../page";
import { useStudy } from "../study-context";
import { CheckBadge, CheckResult } from "./check-result";
import { OneFileEditor } from "./one-file-editor";
import { ProjectEditor } from "./project-editor";
import { TaskScoresSection } from "./task-scores";
import type { TaskChecks } from "./use-task-checks";

export function TaskEditor({ task, checks }: { task: ListedTask; checks: TaskChecks }): ReactNode {
  const { id } = task;
  const saved = useStudy();
  const { files, update } = useDraft();
  const [removing, setRemoving] = useState(false);
  const check = checks.of(id);
  const taskFiles = Object.hasOwn(files.tasks, id) ? files.tasks[id] : undefined;
  const put = (next: TaskFiles, typingIn?: string): void =>
    update((draft) => putTasks(draft, { [id]: next }, null), typingIn && `tasks/${id}/${typingIn}`);

  const actions = (
    <>
      {check && check !== "running" && <CheckBadge check={check} />}
      <Button variant="danger" onClick={() => setRemoving(true)}>
        Remove
      </Button>
      {taskFiles ? (
        <BusyButton variant="primary" busy={check === "running"} onClick={() => checks.run([id])}>
          {check !== "running" && <Play />} Run tests
        </BusyButton>
      ) : (
        <Button variant="primary" onClick={() => put(newTask(id))}>
          Write this task
        </Button>
      )}
    </>
  );
  return (
    <>
      <Section
        title={task.title}
        description={task.faulty ? id : `${id} · ${task.summary}`}
        actions={actions}
      >
        {taskFiles &&
          (isOneFileTask(taskFiles) ? (
            <OneFileEditor files={taskFiles} onChange={put} />
          ) : (
            <ProjectEditor task={task} files={taskFiles} onChange={put} />
          ))}
        {task.faulty && <ErrorNotice error={task.summary} />}
        {check && check !== "running" && !task.faulty && <CheckResult check={check} />}
      </Section>
      {Object.hasOwn(saved.files.tasks, id) && <TaskScoresSection task={id} />}
      {removing && (
        <FormDialog
          danger
          title={`Remove ${id}?`}
          submit="Remove task"
          onSubmit={() => update((draft) => removeTask(draft, id))}
          onClose={() => setRemoving(false)}
        >
          <p>It stays in earlier versions, and for participants who have already started.</p>
        </FormDialog>
      )}
    </>
  );
}
