"use client";

import { type ReactNode, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { FormDialog } from "../controls";

interface IdDialogProps {
  title: string;
  submit: string;
  hint?: string;
  initial?: string;
  onSubmit(id: string): unknown;
  onClose(): void;
  children?: ReactNode;
}

/** Asks for the id of something new or renamed. */
export function IdDialog({
  hint = "The export uses this id.",
  initial = "",
  onSubmit,
  children,
  ...dialog
}: IdDialogProps): ReactNode {
  const [id, setId] = useState(initial);
  return (
    <FormDialog {...dialog} onSubmit={() => onSubmit(id.trim())}>
      <Field label="Id" hint={`${hint} Use letters, digits, - and _.`}>
        <Input required value={id} onChange={({ target }) => setId(target.value)} />
      </Field>
      {children}
    </FormDialog>
  );
}
