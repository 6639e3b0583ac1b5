"use client";

import { Trash2 } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { BusyButton, IconButton } from "@/components/console/controls";
import { ErrorNotice } from "@/components/console/page";
import { Field, Input, Select } from "@/components/ui/field";
import { useAction } from "@/components/ui/use-action";
import { minutesAndSeconds } from "@/lib/base/shared/minutes-and-seconds";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { humanise } from "@/lib/research/console/shared/wording";
import { labelActionSchema } from "@/lib/research/export/tables/attempts";
import { type Label, MAX_NOTE_CHARACTERS } from "@/lib/research/replay/recording";
import type { Lines } from "./code-view";
import type { LabelDraft } from "./use-label-draft";
import type { Playback } from "./use-playback";

interface LabelPaneProps {
  /** Of the attempt's labels, under /api/admin. */
  path: string;
  labels: readonly Label[];
  /** What is selected in the code. */
  lines: Lines | null;
  draft: LabelDraft;
  playback: Playback;
  refresh(): Promise<unknown>;
}

function linesText({ startLine, endLine, path }: Pick<Label, "startLine" | "endLine" | "path">): string {
  const lines = startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`;
  return path ? `${lines} of ${path}` : lines;
}

function LabelForm({ path, lines, draft, playback: { at, pause }, refresh }: LabelPaneProps): ReactNode {
  const { action, note, change } = draft;
  const cited = action === "silence" ? null : lines;
  const add = useAction(async (event: FormEvent) => {
    event.preventDefault();
    await adminApi.send(path, { body: { at, action, note, ...cited } });
    // The next note may have been started while this one was on its way.
    change((now) => (now.note === note ? { note: "" } : {}));
    await refresh();
  });
  const hint = cited ? `Citing ${linesText(cited)}.` : "Select code to name the lines it should cite.";
  return (
    <form onSubmit={add.run} onFocus={pause} className="space-y-2 border-b p-3">
      <Field label="The assistant should" hint={action !== "silence" && hint}>
        <Select value={action} onChange={({ target: { value } }) => change(() => ({ action: value }))}>
          {labelActionSchema.options.map((option) => (
            <option key={option} value={option}>
              {
                {
                  notify: "Notify",
                  question: "Ask a question",
                  draft: "Draft a change",
                  silence: "Stay silent",
                }[option]
              }
            </option>
          ))}
        </Select>
      </Field>
      <Input
        aria-label="Note"
        placeholder="Note (optional)"
        maxLength={MAX_NOTE_CHARACTERS}
        value={note}
        onChange={({ target: { value } }) => change(() => ({ note: value }))}
      />
      <BusyButton type="submit" busy={add.busy} className="w-full tabular-nums">
        Add label at {minutesAndSeconds(at)}
      </BusyButton>
      <ErrorNotice error={add.error} />
    </form>
  );
}

export function LabelPane(props: LabelPaneProps): ReactNode {
  const { path, labels, playback, refresh } = props;
  const remove = useAction(async (id: number) => {
    await adminApi.send(`${path}/${id}`, { method: "DELETE" }).finally(refresh);
  });
  return (
    <div className="overflow-y-auto">
      <LabelForm {...props} />
      <ErrorNotice error={remove.error} />
      {labels.length === 0 && (
        <p className="p-3 text-muted text-xs">
          Labels go into the export, where <code>interject policy eval</code> scores policies against them.
        </p>
      )}
      <ol aria-label="Labels" className="py-1">
        {labels.map((label) => (
          <li key={label.id} className="flex items-start pr-1 hover:bg-sunken">
            <button
              type="button"
              onClick={() => playback.seek(label.at)}
              className="flex min-w-0 flex-1 cursor-pointer gap-2 py-1.5 pl-3 text-left text-xs -outline-offset-2"
            >
              <span className="w-8 shrink-0 text-muted tabular-nums">{minutesAndSeconds(label.at)}</span>
              <span className="min-w-0 break-words">
                <span className="font-medium">{humanise(label.action)}</span>
                {label.startLine !== null && `, ${linesText(label)}`}
                <span className="block text-muted">{label.note}</span>
              </span>
            </button>
            <IconButton
              label={`Remove the label at ${minutesAndSeconds(label.at)}`}
              disabled={remove.busy}
              onClick={() => remove.run(label.id)}
            >
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ol>
    </div>
  );
}
