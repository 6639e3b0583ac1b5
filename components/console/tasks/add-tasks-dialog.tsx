"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/ui/use-action";
import { counted } from "@/lib/base/shared/counted";
import type { ImportedTasks, ImportProgress } from "@/lib/definitions/tasks/task-check";
import { taskTypesOf } from "@/lib/research/console/draft/study-edits";
import { putTasks } from "@/lib/research/console/draft/task-edits";
import type { ImportOptions } from "@/lib/research/console/tasks/browser/import-tasks";
import { taskFacts } from "@/lib/research/console/tasks/task-facts";
import { Checkbox, FormDialog } from "../controls";
import { useDraft } from "../draft/draft-context";
import { ErrorNotice } from "../page";
import { TypeSelect } from "./type-select";

/** A whole benchmark has pages of messages, which would push its tasks out of view. */
const SCROLLING = { tabIndex: 0, className: "max-h-40 overflow-y-auto wrap-anywhere" };

export interface TaskSource {
  title: string;
  /** Whether its tasks start out ticked. */
  wanted: boolean;
  read(options: ImportOptions): Promise<ImportedTasks>;
}

/** Reads tasks from a file, a folder or the ready ones, and lets the researcher pick among them. */
export function AddTasksDialog({ source, onClose }: { source: TaskSource; onClose(): void }): ReactNode {
  const { data, files, update } = useDraft();
  const [progress, onProgress] = useState<ImportProgress>();
  const [ticks, setTicks] = useState(new Map<string, boolean>());
  const [type, setType] = useState(Object.keys(taskTypesOf(data))[0] ?? null);
  const reading = useAction((signal: AbortSignal) => source.read({ signal, onProgress }));
  const read = useEffectEvent(reading.run);
  useEffect(() => {
    const closed = new AbortController();
    void read(closed.signal);
    return () => closed.abort();
  }, []);

  const { tasks = {}, failures = [], warnings = [] } = reading.result ?? {};
  const offered = Object.entries(tasks);
  const isHere = (id: string): boolean => Object.hasOwn(files.tasks, id);
  const isTicked = (id: string): boolean => ticks.get(id) ?? (source.wanted && !isHere(id));
  const chosen = offered.filter(([id]) => isTicked(id));
  const all = chosen.length === offered.length;

  return (
    <FormDialog
      wide
      title={source.title}
      submit={chosen.length > 0 ? `Add ${counted(chosen.length, "task")}` : "Add tasks"}
      disabled={chosen.length === 0}
      onSubmit={() => update((draft) => putTasks(draft, Object.fromEntries(chosen), type))}
      onClose={onClose}
    >
      {reading.busy && (
        <Spinner
          label={
            progress ? `Checking ${progress.name} (${progress.position} of ${progress.total})` : "Reading"
          }
        />
      )}
      <ErrorNotice error={reading.error} />
      {failures.length > 0 && (
        <Notice tone="danger" {...SCROLLING}>
          {[
            `${counted(failures.length, "task")} cannot be added:`,
            ...failures.map(({ name, error }) => `${name}: ${error}`),
          ].join("\n")}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warning" {...SCROLLING}>
          {warnings.join("\n")}
        </Notice>
      )}
      {offered.length > 0 && (
        <>
          <div className="grid max-h-72 overflow-y-auto gap-x-4 gap-y-2.5 rounded-lg border p-3 sm:grid-cols-2">
            {offered.map(([id, taskFiles]) => (
              <Checkbox
                key={id}
                label={id}
                hint={
                  isHere(id) ? "Replaces the existing task with this id." : taskFacts(id, taskFiles).summary
                }
                checked={isTicked(id)}
                onChange={({ target }) => setTicks(new Map(ticks).set(id, target.checked))}
              />
            ))}
          </div>
          <div className="flex items-start justify-between gap-4">
            <Field label="Type" hint="A period draws the same number of tasks from each type.">
              <TypeSelect value={type} onChange={setType} />
            </Field>
            <Button
              variant="ghost"
              size="sm"
              onClick={() => setTicks(new Map(offered.map(([id]) => [id, !all])))}
            >
              {all ? "Tick none" : "Tick all"}
            </Button>
          </div>
        </>
      )}
    </FormDialog>
  );
}
