"use client";

import { type ChangeEvent, type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Markdown } from "@/components/ui/markdown";
import { imageUrl } from "@/lib/definitions/study/images";
import {
  asText,
  fromText,
  inheritedValue,
  settingHint,
  settingLabel,
} from "@/lib/research/console/design/form-layout";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { useDraft } from "../draft/draft-context";
import { ENDPOINT_NAMES_ID } from "./endpoint-note";
import { type SettingProps, useProblem } from "./use-problem";

const CORNER_LINK = "absolute top-0 right-0 cursor-pointer text-accent text-xs leading-5 hover:underline";

/** A value that is typed: a number, a line, a longer text, or a list with one item on each line. */
export function TextSetting({ path, schema, required }: SettingProps): ReactNode {
  const { data, study, edit } = useDraft();
  const error = useProblem(path);
  const [typed, setTyped] = useState<string | null>(null);
  const [previewing, setPreviewing] = useState(false);
  const isList = schema.type === "array";
  const isPrompt = path.at(-2) === "prompts";
  const label = settingLabel(path, schema);
  const stored = asText(valueAt(data, path));
  // "1." and a blank line stay as typed while they mean what is stored. Tidying on blur would move the page under a click.
  const asTyped = typed !== null && (typed.trim() === "" || asText(fromText(typed, schema)) === stored);
  const control = {
    value: asTyped ? typed : stored,
    placeholder: asText(inheritedValue(path, schema, data)),
    "aria-invalid": error !== undefined,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      setTyped(target.value);
      if (target.value.trim() !== "") edit([{ path, value: fromText(target.value, schema) }], path.join());
    },
    // Removing a key takes its comment and its place with it, so that waits until the field is left empty.
    onBlur(): void {
      if (typed?.trim() !== "") return;
      edit([{ path, value: required ? (isList ? [] : "") : undefined }], path.join());
      setTyped(null);
    },
  };
  const wide = schema.multiline || (schema.maxLength ?? 0) >= 2000;
  const hint = [settingHint(path, schema), isList && "One on each line."].filter(Boolean).join(" ");
  return (
    <div className={wide ? "relative col-span-full" : undefined}>
      <Field label={label} hint={hint} error={error}>
        {schema.multiline || isList ? (
          <Textarea rows={isList ? 3 : 6} className="field-sizing-content max-h-80 min-h-16" {...control} />
        ) : (
          <Input
            inputMode={schema.type === "number" || schema.type === "integer" ? "decimal" : undefined}
            list={path.at(-1) === "endpoint" ? ENDPOINT_NAMES_ID : undefined}
            {...control}
          />
        )}
      </Field>
      {isPrompt && control.value === "" && (
        <button
          type="button"
          className={CORNER_LINK}
          onClick={() => edit([{ path, value: control.placeholder }])}
        >
          Edit a copy
        </button>
      )}
      {schema.multiline && !isPrompt && control.value !== "" && (
        <button type="button" className={CORNER_LINK} onClick={() => setPreviewing(true)}>
          See it formatted
        </button>
      )}
      {previewing && (
        <Dialog wide title={label} onClose={() => setPreviewing(false)}>
          <Markdown images={(source) => imageUrl(study?.images ?? {}, source)}>{control.value}</Markdown>
        </Dialog>
      )}
    </div>
  );
}
