import { z } from "zod";

export interface Field {
  name: string;
  /** As Frictionless Table Schema names it. */
  type: "string" | "integer" | "number" | "boolean" | "datetime" | "array" | "object" | "any";
  description: string;
  values?: string[];
  /** It is always there, and never null. */
  required: boolean;
}

type Json = z.core.JSONSchema.JSONSchema;

export function fieldsOf(object: z.ZodObject): Field[] {
  const { properties = {}, required = [] } = z.toJSONSchema(object);
  return Object.entries(properties as Record<string, Json>).map(([name, whole]) => {
    const choices = (whole.anyOf ?? [whole]).flatMap((choice) =>
      [choice.type].flat().map((type): Json => ({ ...choice, type })),
    );
    const present = choices.filter((choice) => choice.type !== "null");
    const only = present.length === 1 ? present[0] : undefined;
    return {
      name,
      type: only?.format === "date-time" ? "datetime" : ((only?.type as Field["type"] | undefined) ?? "any"),
      description: whole.description ?? only?.description ?? "",
      values: only?.enum?.map(String),
      required: required.includes(name) && present.length === choices.length,
    };
  });
}
