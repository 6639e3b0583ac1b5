"use client";

import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { keysAt, setPeriodCondition } from "@/lib/research/console/draft/study-edits";
import { useDraft } from "../draft/draft-context";
import { Fold } from "./fold";
import { isWithin, type SettingProps, useProblem } from "./use-problem";

function Conditions({ none, current }: { none: string; current: string }): ReactNode {
  const ids = [...new Set([...keysAt(useDraft().data, ["conditions"]), current])].filter(Boolean);
  return (
    <>
      <option value="">{none}</option>
      {ids.map((id) => (
        <option key={id}>{id}</option>
      ))}
    </>
  );
}

export function PeriodConditionSetting({ path, schema }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const current = String(valueAt(data, path) ?? "");
  return (
    <Field label="Condition" hint={schema.description} error={useProblem(path)}>
      <Select
        value={current}
        onChange={({ target }) => edit(setPeriodCondition(data, Number(path[1]), target.value || undefined))}
      >
        <Conditions none="From the arm" current={current} />
      </Select>
    </Field>
  );
}

export function TaskConditionsSetting({ path, schema }: SettingProps): ReactNode {
  const { data, problems, edit } = useDraft();
  const chosen = keysAt(data, path);
  return (
    <div className="col-span-full">
      <Fold title="Change the condition by task" hint={schema.description} open={chosen.length > 0}>
        <div className="grid gap-x-5 gap-y-4 sm:grid-cols-2 xl:grid-cols-3">
          {[...new Set([...keysAt(data, ["tasks", "types"]), ...chosen])].map((type) => {
            const own = [...path, type];
            const current = String(valueAt(data, own) ?? "");
            return (
              <Field
                key={type}
                label={`On ${type} tasks`}
                error={problems.find((found) => isWithin(found.path, own))?.message}
              >
                <Select
                  value={current}
                  onChange={({ target }) => edit([{ path: own, value: target.value || undefined }])}
                >
                  <Conditions none="The period's condition" current={current} />
                </Select>
              </Field>
            );
          })}
        </div>
      </Fold>
    </div>
  );
}
