"use client";

import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { choicesFor, settingHint, settingLabel } from "@/lib/research/console/design/form-layout";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { Checkbox } from "../controls";
import { useDraft } from "../draft/draft-context";
import { EntriesSetting } from "./entries-setting";
import { ImagesSetting } from "./images-setting";
import { ParametersSetting } from "./parameters-setting";
import { PeriodConditionSetting, TaskConditionsSetting } from "./period-conditions";
import { StartFromSetting } from "./start-from-setting";
import { TextSetting } from "./text-setting";
import { type SettingProps, useProblem } from "./use-problem";

/** The control for one value, or one list of values, chosen from its schema. */
export function Setting({ path, schema, required }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const error = useProblem(path);
  const label = settingLabel(path, schema);
  const value = valueAt(data, path) ?? schema.default;
  const set = (next: unknown): void => edit([{ path, value: next }]);
  const choices = choicesFor(path, schema, data);

  if (path.at(-1) === "startFrom") return <StartFromSetting path={path} schema={schema} />;
  if (["rows", "optIns"].includes(String(path.at(-1)))) return <EntriesSetting path={path} schema={schema} />;
  if (path.at(-1) === "taskConditions") return <TaskConditionsSetting path={path} schema={schema} />;
  if (path.at(-1) === "images") return <ImagesSetting path={path} schema={schema} />;
  if (path[0] === "periods" && path.at(-1) === "condition")
    return <PeriodConditionSetting path={path} schema={schema} />;
  if (schema.type === "object") return <ParametersSetting path={path} schema={schema} />;
  if (schema.type === "boolean") {
    return (
      <Checkbox
        label={label}
        hint={error ?? settingHint(path, schema)}
        checked={value === true}
        onChange={({ target }) => set(target.checked)}
      />
    );
  }
  if (choices && schema.type === "array") {
    const chosen = Array.isArray(value) ? value.map(String) : [];
    // One that is no longer on offer stays in view, so that it can be unticked.
    const offered = [...new Set([...choices, ...chosen])];
    const toggle = (choice: string): void => {
      const next = offered.filter((other) => chosen.includes(other) !== (other === choice));
      set(next.length === 0 && schema.default === undefined ? undefined : next);
    };
    return (
      <fieldset className={offered.length > 3 ? "col-span-full space-y-1" : "space-y-1"}>
        <legend className="font-medium text-[13px]">{label}</legend>
        <div className="flex flex-wrap gap-1.5">
          {offered.map((choice) => (
            <label
              key={choice}
              className="flex h-8 cursor-pointer items-center gap-1.5 rounded-md border px-2 text-[13px] has-checked:border-accent/40 has-checked:bg-accent-soft"
            >
              <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
              {choice}
            </label>
          ))}
        </div>
        <p className="text-muted text-xs">{schema.description}</p>
        {error && <p className="text-danger text-xs">{error}</p>}
      </fieldset>
    );
  }
  if (!choices) return <TextSetting path={path} schema={schema} required={required} />;
  const current = value === undefined ? "" : String(value);
  return (
    <Field label={label} hint={schema.description} error={error}>
      <Select
        value={current}
        aria-invalid={error !== undefined}
        onChange={({ target }) => set(target.value || undefined)}
      >
        {schema.default === undefined && <option value="">Not set</option>}
        {[...new Set([...choices, current])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </Select>
    </Field>
  );
}
