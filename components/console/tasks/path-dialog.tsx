"use client";

import { type ReactNode, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { FormDialog } from "../controls";

interface PathDialogProps {
  title: string;
  submit: string;
  initial: string;
  onSubmit(path: string): unknown;
  onClose(): void;
}

/** Asks where in a project a file goes. */
export function PathDialog({ initial, onSubmit, ...dialog }: PathDialogProps): ReactNode {
  const [path, setPath] = useState(initial);
  return (
    <FormDialog {...dialog} onSubmit={() => onSubmit(path.trim())}>
      <Field label="Path" hint="Put / between folders, as in starter/shop/cart.py.">
        <Input
          required
          spellCheck={false}
          className="font-mono"
          value={path}
          onChange={({ target }) => setPath(target.value)}
          // The dialog selects the whole path as it opens, and typing would then replace the folder too.
          onFocus={({ target }) =>
            queueMicrotask(() => target.setSelectionRange(path.lastIndexOf("/") + 1, path.length))
          }
        />
      </Field>
    </FormDialog>
  );
}
