"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { BusyButton } from "@/components/console/controls";
import { Box, ErrorNotice } from "@/components/console/page";
import { Field, Input, Select } from "@/components/ui/field";
import type { Action } from "@/components/ui/use-action";
import {
  DEFAULT_CORRELATION,
  DEFAULT_TARGET,
  needsMean,
  needsSd,
  type PlannableOutcome,
  type PlanningView,
} from "@/lib/research/planning/request";
import { MomentFields } from "./moment-fields";

interface Props {
  outcomes: [PlannableOutcome, ...PlannableOutcome[]];
  participants: PlanningView["participants"];
  simulation: Action<[body: object], unknown>;
}

export function PowerForm({ outcomes, participants, simulation }: Props): ReactNode {
  const [outcome, setOutcome] = useState(outcomes[0]);
  const [pilot, setPilot] = useState("");
  const Fields = outcome.kind === "moment" ? MomentFields : AssumptionFields;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const number = (name: string): number | undefined =>
      form.get(name) ? Number(form.get(name)) : undefined;
    const byLevel = (name: string): object | undefined => {
      const values = outcome.levels.map(({ id }) => [id, number(`${name}:${id}`)]);
      return values.some(([, value]) => value !== undefined) ? Object.fromEntries(values) : undefined;
    };
    void simulation.run({
      outcome: outcome.id,
      pilot: pilot || undefined,
      effect: byLevel("effect"),
      moments: byLevel("moments"),
      ...Object.fromEntries(
        ["sd", "mean", "correlation", "pretestCorrelation", "effectSd"].map((name) => [name, number(name)]),
      ),
      target: (number("target") ?? 100 * DEFAULT_TARGET) / 100,
    });
  }

  return (
    <Box>
      <form onSubmit={submit} className="space-y-3">
        <Field label="Outcome">
          <Select
            value={outcome.id}
            onChange={({ target }) => setOutcome(outcomes.find(({ id }) => id === target.value) ?? outcome)}
          >
            {outcomes.map(({ id, label, family }) => (
              <option key={id} value={id}>
                {family === "exploratory" ? label : `${label} (${family})`}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Pilot data" hint={pilot && "Whatever you leave empty is estimated from it."}>
          <Select value={pilot} onChange={({ target }) => setPilot(target.value)}>
            <option value="">None</option>
            <option value="pilot" disabled={participants.pilot === 0}>
              Pilot participants ({participants.pilot})
            </option>
            <option value="bot" disabled={participants.bot === 0}>
              Bots ({participants.bot})
            </option>
          </Select>
        </Field>
        {/* Numbers in one outcome's unit must not carry over to another. */}
        <Fields key={outcome.id} outcome={outcome} hasPilot={pilot !== ""} />
        <Field label="Target power (%)">
          <Input name="target" type="number" min={50} max={99} defaultValue={100 * DEFAULT_TARGET} required />
        </Field>
        <BusyButton type="submit" variant="primary" busy={simulation.busy}>
          Simulate
        </BusyButton>
        <ErrorNotice error={simulation.error} />
      </form>
    </Box>
  );
}

function AssumptionFields({
  outcome,
  hasPilot,
}: {
  outcome: PlannableOutcome;
  hasPilot: boolean;
}): ReactNode {
  const { kind, levels, against, repeated, pretested } = outcome;
  const unit = outcome.unit ? `In ${outcome.unit}` : "In the answer's own unit";
  const fromPilot = hasPilot ? "From the pilot" : undefined;
  const amount = { type: "number", step: "any", required: !hasPilot, placeholder: fromPilot };
  const share = {
    ...amount,
    min: 0,
    max: 0.95,
    required: false,
    placeholder: fromPilot ?? `${DEFAULT_CORRELATION}`,
  };
  return (
    <>
      {levels.map(({ id, label }) => (
        <Field key={id} label={`Effect of ${label}`} hint={`${unit}, against ${against.label}.`}>
          <Input name={`effect:${id}`} {...amount} />
        </Field>
      ))}
      {needsMean(outcome) && (
        <Field
          label={`Mean for ${against.label}`}
          hint={`${unit}, ${kind === "time" ? "for one task with no time limit" : "for one period"}.`}
        >
          <Input name="mean" min={0.01} {...amount} />
        </Field>
      )}
      {needsSd(outcome) && (
        <Field
          label="Standard deviation"
          hint={`${unit}, between people ${kind === "question" ? "in one group" : "in one group on one task"}.`}
        >
          <Input name="sd" min={0.01} {...amount} />
        </Field>
      )}
      {repeated && (
        <Field label="Correlation" hint="Between two values from the same participant.">
          <Input name="correlation" {...share} />
        </Field>
      )}
      {pretested && (
        <Field label="Correlation with the pre-test">
          <Input name="pretestCorrelation" {...share} />
        </Field>
      )}
    </>
  );
}
