"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import {
  addArm,
  armConditions,
  armPeriods,
  keysAt,
  renameArm,
} from "@/lib/research/console/draft/study-edits";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { Fold } from "../forms/fold";
import { IdDialog } from "../forms/id-dialog";
import { Settings } from "../forms/settings";
import { useProblem } from "../forms/use-problem";
import { Box, ErrorNotice, Section } from "../page";
import { ConditionOptions } from "./condition-form";
import { DesignDiagram } from "./design-diagram";
import { PeriodsForm } from "./periods-form";

export function ArmsForm(): ReactNode {
  const { data, study, edit } = useDraft();
  const [adding, setAdding] = useState(false);
  // The last sound design stays in view, so that the page does not jump under a half-typed value.
  const [drawn, draw] = useState(study);
  if (study && study !== drawn) draw(study);
  const periods = armPeriods(data).map((index) => index + 1);
  return (
    <>
      <Section
        title="Arms"
        description="Each participant joins the arm with the fewest people for its weight. A counterbalanced arm varies the order of its conditions."
        actions={
          <Button onClick={() => setAdding(true)}>
            <Plus /> Add an arm
          </Button>
        }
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
        <Box className="space-y-4">
          <Fold
            title="Labels and weights"
            open={keysAt(data, ["arms"]).some((id) =>
              ["label", "weight"].some((key) => valueAt(data, ["arms", id, key]) !== undefined),
            )}
          >
            {keysAt(data, ["arms"]).map((id) => (
              <fieldset key={id} className="min-w-0">
                <legend className="mb-2 font-semibold text-[13px]">Arm {id}</legend>
                <Settings path={["arms", id]} only={["label", "weight"]} />
              </fieldset>
            ))}
          </Fold>
          <Settings path={[]} only={["strata"]} />
        </Box>
      </Section>
      <PeriodsForm />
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
      {armPeriods(data).map((index, turn) => (
        <td key={index}>
          <Select
            aria-label={`Period ${index + 1} of ${id}`}
            value={conditions[turn]}
            onChange={({ target }) =>
              edit([{ path: [...path, "conditions"], value: conditions.with(turn, target.value) }])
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
