"use client";

import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { useDraft } from "../draft/draft-context";
import { Fold } from "./fold";
import { isWithin, type SettingProps } from "./use-problem";

/** For each task in use, the earlier task whose final code it starts from. */
export function StartFromSetting({ path, schema }: SettingProps): ReactNode {
  const { data, tasks, problems, edit } = useDraft();
  const used = tasks.flatMap(({ id, type }) => (type === null ? [] : id));
  const chosen = Object.keys(valueAt(data, path) ?? {});
  return (
    <div className="col-span-full">
      <Fold title="Start from an earlier task" hint={schema.description} open={chosen.length > 0}>
        <div className="grid gap-x-5 gap-y-4 sm:grid-cols-2 xl:grid-cols-3">
          {[...new Set([...used, ...chosen])].map((task) => {
            const own = [...path, task];
            const earlier = String(valueAt(data, own) ?? "");
            return (
              <Field
                key={task}
                label={`${task} starts from`}
                error={problems.find((found) => isWithin(found.path, own))?.message}
              >
                <Select
                  value={earlier}
                  onChange={({ target }) => edit([{ path: own, value: target.value || undefined }])}
                >
                  <option value="">Its own starter</option>
                  {[...new Set([...used, earlier])]
                    .filter((id) => id && id !== task)
                    .map((id) => (
                      <option key={id}>{id}</option>
                    ))}
                </Select>
              </Field>
            );
          })}
        </div>
      </Fold>
    </div>
  );
}
