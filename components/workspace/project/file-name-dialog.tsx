import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { t } from "@/lib/definitions/texts/texts";
import { pathProblem, tidyPath } from "@/lib/participant/workspace/project-state";

interface FileNameDialogProps {
  /** The file to rename, or null for a new one. */
  path: string | null;
  all: string[];
  onDone(path: string): void;
  onClose(): void;
  returnFocus(): void;
}

export function FileNameDialog({ path, all, onDone, onClose, returnFocus }: FileNameDialogProps): ReactNode {
  const form = useId();
  const [typed, setTyped] = useState(path ?? "");
  const [error, setError] = useState<string | null>(null);

  function finish(event: SubmitEvent): void {
    event.preventDefault();
    const wanted = tidyPath(typed);
    const problem = pathProblem(
      wanted,
      all.filter((other) => other !== path),
    );
    setError(problem);
    if (problem) return;
    if (wanted !== path) onDone(wanted);
    onClose();
  }

  return (
    <Dialog
      title={path === null ? t("files.new") : t("files.renameFile", { path })}
      onClose={onClose}
      returnFocus={returnFocus}
      actions={
        <>
          <Button onClick={onClose}>{t("files.cancel")}</Button>
          <Button variant="primary" type="submit" form={form}>
            {t(path === null ? "files.create" : "files.rename")}
          </Button>
        </>
      }
    >
      <form id={form} onSubmit={finish}>
        <Field label={t("files.name")} hint={t("files.nameHint")} error={error ?? undefined}>
          <Input
            value={typed}
            spellCheck={false}
            autoComplete="off"
            aria-invalid={error !== null}
            className="font-mono"
            onChange={({ target }) => {
              setTyped(target.value);
              setError(null);
            }}
          />
        </Field>
      </form>
    </Dialog>
  );
}
