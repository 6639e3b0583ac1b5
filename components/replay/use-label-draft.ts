import { useEffect, useState } from "react";
import { z } from "zod";

const fieldsSchema = z.object({ action: z.string(), note: z.string() });
type Fields = z.infer<typeof fieldsSchema>;

export interface LabelDraft extends Fields {
  change(update: (now: Fields) => Partial<Fields>): void;
}

function read(key: string): Fields {
  try {
    return fieldsSchema.parse(JSON.parse(sessionStorage.getItem(key) ?? ""));
  } catch {
    return { action: "notify", note: "" };
  }
}

/** The label being written for an attempt. It lasts as long as the tab, or as the page where storage is blocked. */
export function useLabelDraft(attemptId: string): LabelDraft {
  const key = `interject/label/${attemptId}`;
  const [fields, setFields] = useState(() => read(key));
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(fields));
    } catch {}
  }, [key, fields]);
  return { ...fields, change: (update) => setFields((now) => ({ ...now, ...update(now) })) };
}
