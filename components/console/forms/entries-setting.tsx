"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { settingLabel } from "@/lib/research/console/design/form-layout";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { keysAt, listAt, requireNewId } from "@/lib/research/console/draft/study-edits";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { IdDialog } from "./id-dialog";
import { type SettingProps, useProblem } from "./use-problem";

/** Short texts by id: the rows of a grid, or the opt-ins. */
export function EntriesSetting({ path, schema }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const error = useProblem(path);
  const [naming, setNaming] = useState<{ from?: string } | null>(null);
  const ids = keysAt(data, path);
  const noun = path.at(-1) === "rows" ? "row" : "opt-in";
  const addLabel = noun === "row" ? "Add a row" : "Add an opt-in";

  function name(id: string, from: string | undefined): void {
    if (id === from) return;
    requireNewId(id, ids);
    if (from === undefined) {
      edit([{ path: [...path, id], value: `New ${noun}` }]);
      return;
    }
    const reversed = [...path.slice(0, -1), "reversed"];
    const place = listAt(data, reversed).indexOf(from);
    edit([
      { path: [...path, from], renameTo: id },
      ...(place < 0 ? [] : [{ path: [...reversed, place], value: id }]),
    ]);
  }

  return (
    <fieldset className="col-span-full min-w-0 space-y-1.5">
      <legend className="font-medium text-[13px]">{settingLabel(path, schema)}</legend>
      {ids.map((id) => (
        <div key={id} className="flex items-center gap-1">
          <code className="w-32 shrink-0 truncate text-xs">{id}</code>
          <Input
            aria-label={`Text of ${id}`}
            value={String(valueAt(data, [...path, id]) ?? "")}
            onChange={({ target }) =>
              edit([{ path: [...path, id], value: target.value }], [...path, id].join())
            }
          />
          <IconButton label={`Rename ${noun} ${id}`} onClick={() => setNaming({ from: id })}>
            <Pencil />
          </IconButton>
          <IconButton
            label={`Remove ${noun} ${id}`}
            onClick={() => edit([{ path: [...path, id], value: undefined }])}
          >
            <Trash2 />
          </IconButton>
        </div>
      ))}
      <Button size="sm" onClick={() => setNaming({})}>
        <Plus /> {addLabel}
      </Button>
      <p className="text-muted text-xs">{schema.description}</p>
      {error && <p className="text-danger text-xs">{error}</p>}
      {naming && (
        <IdDialog
          title={naming.from ? `Change the ${noun}'s id` : addLabel}
          submit={naming.from ? "Change id" : "Add"}
          initial={naming.from}
          onSubmit={(id) => name(id, naming.from)}
          onClose={() => setNaming(null)}
        />
      )}
    </fieldset>
  );
}
