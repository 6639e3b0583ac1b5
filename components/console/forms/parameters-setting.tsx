"use client";

import { type ReactNode, useState } from "react";
import { stringify } from "yaml";
import { Field, Textarea } from "@/components/ui/field";
import { settingLabel } from "@/lib/research/console/design/form-layout";
import { readYaml, valueAt } from "@/lib/research/console/draft/edit-yaml";
import { useDraft } from "../draft/draft-context";
import { type SettingProps, useProblem } from "./use-problem";

const UNREADABLE =
  'Write one "name: value" on each line, or a JSON object. This text has not been applied yet.';

/** Names and values that the schema does not know, typed as YAML or JSON. */
export function ParametersSetting({ path, schema }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const problem = useProblem(path);
  const stored = valueAt(data, path);
  // The text stays as typed until something else, such as Undo, changes the stored value.
  const [typed, setTyped] = useState<{ text: string; stored: string | undefined; readable: boolean }>();
  const current = typed?.stored === JSON.stringify(stored) ? typed : undefined;
  const error = current?.readable === false ? UNREADABLE : problem;

  function change(text: string): void {
    const value = text.trim() === "" ? undefined : readYaml(text);
    setTyped({ text, stored: JSON.stringify(value === null ? stored : value), readable: value !== null });
    if (value !== null) edit([{ path, value }], path.join());
  }

  return (
    <div className="col-span-full">
      <Field label={settingLabel(path, schema)} hint={schema.description} error={error}>
        <Textarea
          rows={3}
          spellCheck={false}
          className="field-sizing-content max-h-80 min-h-16 font-mono"
          aria-invalid={error !== undefined}
          value={current?.text ?? (stored === undefined ? "" : stringify(stored).trimEnd())}
          onChange={({ target }) => change(target.value)}
        />
      </Field>
    </div>
  );
}
