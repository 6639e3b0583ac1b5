"use client";

import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { putTasks, removeTask } from "@/lib/research/console/draft/task-edits";
import { newTask } from "@/lib/research/console/tasks/new-task";
import type { ListedTask } from "@/lib/research/console/tasks/task-facts";
import { BusyButton, FormDialog, Segments } from "../controls";
import { useDraft } from "../draft/draft-context";
import { FileEditor } from "../draft/file-editor";
import { ErrorNotice, Section } from "../page";
import { useStudy } from "../study-context";
import { CheckBadge, CheckResult } from "./check-result";
import { TaskScoresSection } from "./task-scores";
import type { TaskChecks } from "./use-task-checks";

const FILES: Record<keyof TaskFiles, string> = {
  "statement.md": "Statement",
  "starter.py": "Starter",
  "solution.py": "Solution",
  "tests.py": "Tests",
  "task.yaml": "Settings",
};

const PURPOSES: Record<keyof TaskFiles, string> = {
  "statement.md": "What participants are asked to do, in Markdown.",
  "starter.py": "The code that participants start with. It must not pass every test.",
  "solution.py": "A whole file that passes every test. Participants never see it.",
  "tests.py": "Functions named test_…, which import the participant's file as main.",
  "task.yaml": "The title, and any packages, subtasks and cpuSeconds.",
};

export function TaskEditor({ task, checks }: { task: ListedTask; checks: TaskChecks }): ReactNode {
  const { id } = task;
  const saved = useStudy();
  const { files, update } = useDraft();
  const [removing, setRemoving] = useState(false);
  const check = checks.of(id);
  const taskFiles = Object.hasOwn(files.tasks, id) ? files.tasks[id] : undefined;
  const put = (next: TaskFiles): void =>
    update((draft) => putTasks(draft, { [id]: next }, null), `tasks/${id}`);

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
        {taskFiles && <Files files={taskFiles} onChange={put} />}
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

function Files({ files, onChange }: { files: TaskFiles; onChange(files: TaskFiles): void }): ReactNode {
  const [file, setFile] = useState<keyof TaskFiles>("statement.md");
  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b p-2">
        <Segments label="File" value={file} options={FILES} onChange={setFile} />
        <p className="text-muted text-xs">{PURPOSES[file]}</p>
      </div>
      <div className="flex h-[calc(100dvh-26rem)] min-h-72 divide-x">
        <div className="min-w-0 flex-1">
          <FileEditor
            key={file}
            file={file}
            text={files[file]}
            onChange={(text) => onChange({ ...files, [file]: text })}
          />
        </div>
        {file === "statement.md" && (
          <section
            aria-label="As participants see it"
            tabIndex={0}
            className="min-w-0 flex-1 overflow-y-auto px-4 py-3 -outline-offset-2 max-lg:hidden"
          >
            <Markdown>{files[file]}</Markdown>
          </section>
        )}
      </div>
    </div>
  );
}
