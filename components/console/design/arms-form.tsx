"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import {
  addArm,
  addPeriod,
  armConditions,
  keysAt,
  listAt,
  removePeriod,
  renameArm,
} from "@/lib/research/console/draft/study-edits";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { IdDialog } from "../forms/id-dialog";
import { Settings } from "../forms/settings";
import { useProblem } from "../forms/use-problem";
import { Box, ErrorNotice, Section } from "../page";
import { ConditionOptions } from "./condition-form";
import { DesignDiagram } from "./design-diagram";

export function periodNumbers(data: unknown): number[] {
  return listAt(data, ["periods"]).map((_, index) => index + 1);
}

export function ArmsForm(): ReactNode {
  const { data, study, edit } = useDraft();
  const [adding, setAdding] = useState(false);
  // The last sound design stays in view, so that the page does not jump under a half-typed value.
  const [drawn, draw] = useState(study);
  if (study && study !== drawn) draw(study);
  const periods = periodNumbers(data);
  const addButton = (label: string, onClick: () => void): ReactNode => (
    <Button onClick={onClick}>
      <Plus /> {label}
    </Button>
  );
  return (
    <>
      <Section
        title="Arms"
        description="Each participant joins the arm with the fewest people. A counterbalanced arm varies the order of its conditions."
        actions={addButton("Add an arm", () => setAdding(true))}
      >
        {drawn && (
          <div inert={!study} className={study ? undefined : "opacity-50"}>
            <DesignDiagram study={drawn} />
          </div>
        )}
        <ErrorNotice error={useProblem(["arms"])} />
        <Table
          aria-label="Arms"
          className="table-fixed normal-nums!"
          style={{ minWidth: `${24 + 9 * periods.length}rem` }}
        >
          <thead>
            <tr>
              <th className="w-36">Arm</th>
              {periods.map((number) => (
                <th key={number}>Period {number}</th>
              ))}
              <th className="w-44">Order</th>
              <th className="w-21">
                <span className="sr-only">Rename or remove</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {keysAt(data, ["arms"]).map((id) => (
              <Arm key={id} id={id} />
            ))}
          </tbody>
        </Table>
      </Section>
      <Section
        title="Periods"
        description="Timed parts of the study. Each uses one condition."
        actions={addButton("Add a period", () => edit(addPeriod(data)))}
      >
        <ErrorNotice error={useProblem(["tasks", "types"])} />
        {periods.map((number) => (
          <Box key={number} className="relative">
            <fieldset className="min-w-0">
              <legend className="mb-3 font-semibold text-[13px]">Period {number}</legend>
              <Settings path={["periods", number - 1]} omit={["survey"]} />
            </fieldset>
            {periods.length > 1 && (
              <IconButton
                label={`Remove period ${number}`}
                className="absolute top-3 right-3"
                onClick={() => edit(removePeriod(data, number - 1))}
              >
                <Trash2 />
              </IconButton>
            )}
          </Box>
        ))}
      </Section>
      {adding && (
        <IdDialog
          title="Add an arm"
          submit="Add arm"
          onSubmit={(id) => edit(addArm(data, id, keysAt(data, ["conditions"]).at(-1) ?? ""))}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

function Arm({ id }: { id: string }): ReactNode {
  const { data, edit } = useDraft();
  const path = ["arms", id];
  const conditions = armConditions(data, id);
  const [renaming, setRenaming] = useState(false);
  return (
    <tr>
      <th scope="row" className="break-words">
        {id}
      </th>
      {periodNumbers(data).map((number) => (
        <td key={number}>
          <Select
            aria-label={`Period ${number} of ${id}`}
            value={conditions[number - 1]}
            onChange={({ target }) =>
              edit([{ path: [...path, "conditions"], value: conditions.with(number - 1, target.value) }])
            }
          >
            <option value="" hidden />
            <ConditionOptions />
          </Select>
        </td>
      ))}
      <td>
        <Select
          aria-label={`Order of ${id}`}
          value={String(valueAt(data, [...path, "order"]) ?? "counterbalanced")}
          onChange={({ target }) => edit([{ path: [...path, "order"], value: target.value }])}
        >
          <option>counterbalanced</option>
          <option>fixed</option>
        </Select>
      </td>
      <td className="whitespace-nowrap">
        <IconButton label={`Rename arm ${id}`} onClick={() => setRenaming(true)}>
          <Pencil />
        </IconButton>
        <IconButton label={`Remove arm ${id}`} onClick={() => edit([{ path, value: undefined }])}>
          <Trash2 />
        </IconButton>
        {renaming && (
          <IdDialog
            title="Change the arm's id"
            submit="Change id"
            initial={id}
            onSubmit={(to) => to !== id && edit(renameArm(data, id, to))}
            onClose={() => setRenaming(false)}
          />
        )}
      </td>
    </tr>
  );
}
