"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import {
  addArm,
  addCondition,
  armsWith,
  copyModelToAll,
  keysAt,
  removeCondition,
  renameCondition,
} from "@/lib/research/console/draft/study-edits";
import { Checkbox, FormDialog } from "../controls";
import { useDraft } from "../draft/draft-context";
import { IdDialog } from "../forms/id-dialog";
import { Settings } from "../forms/settings";
import { Box, Section } from "../page";

export function draftConditionLabel(data: unknown, id: string): string {
  return String(valueAt(data, ["conditions", id, "label"]) ?? id);
}

export function ConditionOptions(): ReactNode {
  const { data } = useDraft();
  return keysAt(data, ["conditions"]).map((id) => (
    <option key={id} value={id}>
      {draftConditionLabel(data, id)}
    </option>
  ));
}

export function ConditionForm({ id, onRenamed }: { id: string; onRenamed(id: string): void }): ReactNode {
  const { data, edit } = useDraft();
  const [dialog, setDialog] = useState<"rename" | "remove" | null>(null);
  const close = (): void => setDialog(null);
  const arms = armsWith(data, id);
  const modelEdits = valueAt(data, ["conditions", id, "assistant"]) ? copyModelToAll(data, id) : [];
  const actions = (
    <>
      {modelEdits.length > 0 && (
        <Button onClick={() => edit(modelEdits)}>Use this model in every condition</Button>
      )}
      <Button onClick={() => setDialog("rename")}>Change id</Button>
      <Button variant="danger" onClick={() => setDialog("remove")}>
        Remove
      </Button>
    </>
  );
  const use =
    arms.length > 0
      ? `Used by ${arms.length === 1 ? "arm" : "arms"} ${arms.join(", ")}.`
      : "No arm uses it yet.";
  return (
    <Section
      title={draftConditionLabel(data, id)}
      description={`${use} Changes here do not affect other conditions.`}
      actions={actions}
    >
      <Box>
        <Settings path={["conditions", id]} />
      </Box>
      {dialog === "rename" && (
        <IdDialog
          title="Change the condition's id"
          submit="Change id"
          initial={id}
          onClose={close}
          onSubmit={(to) => {
            if (to !== id) edit(renameCondition(data, id, to));
            onRenamed(to);
          }}
        />
      )}
      {dialog === "remove" && (
        <FormDialog
          danger
          title={`Remove ${id}?`}
          submit="Remove condition"
          onSubmit={() => edit(removeCondition(data, id))}
          onClose={close}
        >
          <p>
            {arms.length > 0
              ? `The arms that use it are also removed: ${arms.join(", ")}.`
              : "No arm uses it."}{" "}
            Earlier versions keep it.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

export function AddConditionDialog({
  onAdded,
  onClose,
}: {
  onAdded(id: string): void;
  onClose(): void;
}): ReactNode {
  const { data, edit } = useDraft();
  const [label, setLabel] = useState("");
  const [copyOf, setCopyOf] = useState(keysAt(data, ["conditions"]).at(-1) ?? "");
  const [withArm, setWithArm] = useState(true);
  function add(id: string): void {
    edit([...addCondition(data, { id, label, copyOf }), ...(withArm ? addArm(data, id, id) : [])]);
    onAdded(id);
  }
  return (
    <IdDialog title="Add a condition" submit="Add condition" onSubmit={add} onClose={onClose}>
      <Field label="Label" hint="For the console and charts.">
        <Input value={label} onChange={({ target }) => setLabel(target.value)} />
      </Field>
      <Field label="Start as a copy of">
        <Select value={copyOf} onChange={({ target }) => setCopyOf(target.value)}>
          <ConditionOptions />
          <option value="">Nothing: no assistant</option>
        </Select>
      </Field>
      <Checkbox
        label="Add an arm for it"
        checked={withArm}
        onChange={({ target }) => setWithArm(target.checked)}
      />
    </IdDialog>
  );
}
