"use client";

import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { type Effect, plantableLevels, plantableOutcomes } from "@/lib/research/simulate/effects";
import { IconButton } from "../controls";
import { useStudy } from "../study-context";

export function effectsIn(form: FormData): Effect[] {
  return form.getAll("level").map((level, row) => ({
    level: String(level),
    outcome: String(form.getAll("outcome")[row]),
    size: Number(form.getAll("size")[row]),
  }));
}

export function EffectFields(): ReactNode {
  const { study } = useStudy();
  const [rows, setRows] = useState<number[]>([]);
  const levels = plantableLevels(study);
  const treatment = levels.findLast((level) => study.conditions[level]?.assistant);
  return (
    <div className="space-y-3">
      {rows.map((row, index) => (
        <fieldset key={row} aria-label={`Effect ${index + 1}`} className="flex flex-wrap items-end gap-3">
          <Field label="Condition or arm" className="w-44">
            <Select name="level" defaultValue={treatment}>
              {levels.map((level) => (
                <option key={level}>{level}</option>
              ))}
            </Select>
          </Field>
          <Field label="Outcome" className="w-52">
            <Select name="outcome">
              {plantableOutcomes(study).map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Changes by" className="w-28">
            <Input name="size" type="number" step="any" required defaultValue={15} />
          </Field>
          <IconButton
            label={`Remove effect ${index + 1}`}
            onClick={() => setRows(rows.filter((other) => other !== row))}
          >
            <Trash2 />
          </IconButton>
        </fieldset>
      ))}
      <div className="flex flex-wrap items-center gap-3">
        <Button size="sm" onClick={() => setRows([...rows, (rows.at(-1) ?? 0) + 1])}>
          <Plus /> Plant an effect
        </Button>
        <p className="text-muted text-xs">
          To check that the report finds a difference that you know is there.
        </p>
      </div>
    </div>
  );
}
