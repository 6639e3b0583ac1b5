"use client";

import { type ReactNode, useState } from "react";
import { Select } from "@/components/ui/field";
import { requireNewId, taskTypesOf } from "@/lib/research/console/draft/study-edits";
import { useDraft } from "../draft/draft-context";
import { IdDialog } from "../forms/id-dialog";

/** No id starts like this. */
const NEW_TYPE = "+";

interface TypeSelectProps {
  label?: string;
  /** Null for a task that is kept but not in use. */
  value: string | null;
  onChange(type: string | null): void;
}

export function TypeSelect({ label, value, onChange }: TypeSelectProps): ReactNode {
  const types = Object.keys(taskTypesOf(useDraft().data));
  const [naming, setNaming] = useState(false);
  return (
    <>
      <Select
        aria-label={label}
        value={value ?? ""}
        onChange={({ target }) =>
          target.value === NEW_TYPE ? setNaming(true) : onChange(target.value || null)
        }
      >
        {[...new Set(value ? [...types, value] : types)].map((type) => (
          <option key={type}>{type}</option>
        ))}
        <option value="">Not in use</option>
        <option value={NEW_TYPE}>A new type…</option>
      </Select>
      {naming && (
        <IdDialog
          title="Add a task type"
          submit="Add type"
          hint="Each period draws tasks from every type."
          onClose={() => setNaming(false)}
          onSubmit={(type) => {
            requireNewId(type, types);
            onChange(type);
          }}
        />
      )}
    </>
  );
}
