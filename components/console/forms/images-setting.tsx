"use client";

import { ImagePlus, Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import { AppError } from "@/lib/base/shared/errors";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { keysAt } from "@/lib/research/console/draft/study-edits";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { type SettingProps, useProblem } from "./use-problem";

/** The images are part of the study file, which holds a million characters in all. */
const MAX_IMAGE_BYTES = 300_000;

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function ImagesSetting({ path }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const problem = useProblem(path);
  const chooser = useRef<HTMLInputElement>(null);
  const add = useAction(async (file: File) => {
    if (file.size > MAX_IMAGE_BYTES)
      throw new AppError("too_large", `${file.name} is over ${MAX_IMAGE_BYTES / 1000} kB. Make it smaller.`);
    edit([{ path: [...path, file.name.replace(/[^\w.-]+/g, "_")], value: await dataUrlOf(file) }]);
  });
  const error = add.error ?? problem;
  return (
    <fieldset className="col-span-full min-w-0 space-y-1.5">
      <legend className="font-medium text-[13px]">Images</legend>
      {keysAt(data, path).map((name) => (
        <div key={name} className="flex items-center gap-3">
          <img
            alt=""
            src={String(valueAt(data, [...path, name]))}
            className="size-10 rounded-sm border bg-white object-contain"
          />
          <code className="select-all text-xs">{`![What it shows](${name})`}</code>
          <IconButton
            label={`Remove ${name}`}
            onClick={() => edit([{ path: [...path, name], value: undefined }])}
          >
            <Trash2 />
          </IconButton>
        </div>
      ))}
      <input
        ref={chooser}
        hidden
        type="file"
        aria-label="Image file"
        accept="image/png,image/jpeg,image/gif,image/webp,image/svg+xml"
        onChange={({ target }) => {
          if (target.files?.[0]) void add.run(target.files[0]);
          target.value = "";
        }}
      />
      <Button size="sm" onClick={() => chooser.current?.click()}>
        <ImagePlus /> Add an image
      </Button>
      <p className="text-muted text-xs">To show an image, copy its line into a question or a text.</p>
      {error && <p className="text-danger text-xs">{error}</p>}
    </fieldset>
  );
}
