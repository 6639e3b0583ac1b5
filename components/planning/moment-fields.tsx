import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { ALL_MOMENTS, type PlannableOutcome, POWER_LIMITS } from "@/lib/research/planning/request";

/** What the power of a trial with randomised moments depends on. */
export function MomentFields({
  outcome,
  hasPilot,
}: {
  outcome: PlannableOutcome;
  hasPilot: boolean;
}): ReactNode {
  const placeholder = hasPilot ? "From the pilot" : undefined;
  const amount = { type: "number", step: "any", required: !hasPilot, placeholder };
  return (
    <>
      {outcome.levels
        .filter(({ id }) => id !== ALL_MOMENTS)
        .map(({ id, label }) => (
          <fieldset key={id}>
            <legend className="mb-1 font-semibold text-[13px]">{label}</legend>
            <div className="grid grid-cols-2 gap-3">
              <Field label="Effect" hint="In percentage points.">
                <Input name={`effect:${id}`} {...amount} />
              </Field>
              <Field label="Moments" hint="For one participant.">
                <Input name={`moments:${id}`} min={0.01} max={POWER_LIMITS.moments} {...amount} />
              </Field>
            </div>
          </fieldset>
        ))}
      <Field label="Standard deviation" hint="Of the score gained after one moment, in percentage points.">
        <Input name="sd" min={0.01} {...amount} />
      </Field>
      <Field label="Standard deviation of the effect" hint="Between people, in percentage points.">
        <Input
          name="effectSd"
          type="number"
          step="any"
          min={0}
          max={100}
          placeholder="A tenth of the one above"
        />
      </Field>
    </>
  );
}
