"use client";

import { ArrowUp, Library, Play, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { listAt, setTaskType } from "@/lib/research/console/draft/study-edits";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { type ReadyStudy, readyTasks } from "@/lib/research/console/studies/ready-study";
import { importChosenFolder, importTaskFile } from "@/lib/research/console/tasks/browser/import-tasks";
import { tasksInPeriod, tasksNeverGiven } from "@/lib/research/console/tasks/task-use";
import { FileButton, IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { Settings } from "../forms/settings";
import { useProblem } from "../forms/use-problem";
import { Box, ErrorNotice, Section } from "../page";
import { AddTasksDialog, type TaskSource } from "./add-tasks-dialog";
import { CheckBadge } from "./check-result";
import { NewTaskDialog } from "./new-task-dialog";
import { TypeSelect } from "./type-select";
import type { TaskChecks } from "./use-task-checks";

const READY: TaskSource = {
  title: "Add ready tasks",
  wanted: false,
  async read() {
    const { studies } = await adminApi.json<{ studies: ReadyStudy[] }>("/ready-studies");
    return { tasks: readyTasks(studies), failures: [] };
  },
};

interface AllTasksProps {
  checks: TaskChecks;
  onOpen(id: string): void;
}

export function AllTasks({ checks, onOpen }: AllTasksProps): ReactNode {
  const { tasks, study } = useDraft();
  const [dialog, setDialog] = useState<"new" | TaskSource | null>(null);
  const close = (): void => setDialog(null);
  const ids = tasks.map(({ id }) => id);
  const given = study?.periods.reduce((sum, period) => sum + tasksInPeriod(study, period), 0);

  const actions = (
    <>
      <FileButton
        label="Import CSV or JSON"
        accept=".csv,.tsv,.json,.jsonl,.ndjson,.gz"
        onFiles={([file]) =>
          setDialog({
            title: `Import ${file.name}`,
            wanted: true,
            read: (options) => importTaskFile(file, options),
          })
        }
      />
      <FileButton
        folder
        label="Add folders"
        onFiles={(files) =>
          setDialog({
            title: "Add folders",
            wanted: true,
            read: (options) => importChosenFolder(files, options),
          })
        }
      />
      <Button onClick={() => setDialog(READY)}>
        <Library /> Ready tasks
      </Button>
      <Button variant="primary" onClick={() => setDialog("new")}>
        <Plus /> New task
      </Button>
    </>
  );
  return (
    <>
      <Section
        title="All tasks"
        description={given && `Each participant gets ${given} of them.`}
        actions={actions}
      >
        <ErrorNotice error={useProblem(["tasks", "types"])} />
        <TaskTable checks={checks} onOpen={onOpen} />
        <Button disabled={ids.some((id) => checks.of(id) === "running")} onClick={() => checks.run(ids)}>
          <Play /> Run all tests
        </Button>
      </Section>
      <Section title="Task settings">
        <Box>
          <Settings path={["tasks"]} omit={["types"]} />
        </Box>
      </Section>
      {dialog === "new" && <NewTaskDialog onAdded={onOpen} onClose={close} />}
      {dialog && dialog !== "new" && <AddTasksDialog source={dialog} onClose={close} />}
    </>
  );
}

function TaskTable({ checks, onOpen }: AllTasksProps): ReactNode {
  const { tasks, study, data, edit } = useDraft();
  const neverGiven = study ? tasksNeverGiven(study) : [];
  return (
    <>
      {neverGiven.length > 0 && (
        <Notice tone="warning">
          Nobody would be given {neverGiven.join(", ")}. Make the order counterbalanced, or under Design have
          a period draw more tasks of that type.
        </Notice>
      )}
      <Table aria-label="Tasks" className="normal-nums!">
        <thead>
          <tr>
            <th>Task</th>
            <th>Id</th>
            <th className="w-60">Type</th>
            <th className="w-28">Tests</th>
          </tr>
        </thead>
        <tbody>
          {tasks.map(({ id, type, title, summary, faulty }) => (
            <tr key={id}>
              <th scope="row">
                <button
                  type="button"
                  className="cursor-pointer text-left hover:underline"
                  onClick={() => onOpen(id)}
                >
                  {title}
                </button>{" "}
                {neverGiven.includes(id) && <Badge tone="warning">Never given</Badge>}
                <p className={`font-normal text-xs ${faulty ? "text-danger" : "text-muted"}`}>{summary}</p>
              </th>
              <td className="font-mono text-muted text-xs">{id}</td>
              <td>
                <div className="flex items-center gap-1">
                  <TypeSelect
                    label={`Type of ${id}`}
                    value={type}
                    onChange={(next) => edit(setTaskType(data, [id], next))}
                  />
                  {study?.tasks.order === "fixed" && <MoveUp id={id} type={type} />}
                </div>
              </td>
              <td>
                <CheckBadge check={checks.of(id)} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}

function MoveUp({ id, type }: { id: string; type: string | null }): ReactNode {
  const { data, edit } = useDraft();
  const path = ["tasks", "types", type ?? ""];
  const index = listAt(data, path).indexOf(id);
  return (
    <IconButton
      label={`Give ${id} earlier`}
      disabled={index < 1}
      onClick={() => edit([{ path: [...path, index], moveTo: index - 1 }])}
    >
      <ArrowUp />
    </IconButton>
  );
}
