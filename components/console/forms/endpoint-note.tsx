"use client";

import { FlaskConical, KeyRound, LockOpen, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES } from "@/components/ui/tone";
import { useAction } from "@/components/ui/use-action";
import { type DefaultModel, withDefaultModel } from "@/lib/definitions/study/schema/model";
import type { EndpointStatus } from "@/lib/research/console/design/endpoint-status";
import { type Path, valueAt } from "@/lib/research/console/draft/edit-yaml";
import { adminApi, useApi } from "@/lib/research/console/shared/browser/api";
import { BusyButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { useStudy } from "../study-context";

export const ENDPOINT_NAMES_ID = "endpoint-names";

const LOOKS = {
  paired: { Icon: KeyRound, tone: TONES.neutral },
  keyless: { Icon: LockOpen, tone: TONES.warning },
  rehearsal: { Icon: FlaskConical, tone: TONES.warning },
  unknown: { Icon: TriangleAlert, tone: TONES.danger },
};

/** Says where the calls of the model at this path go, and whether a key goes with them. */
export function EndpointNote({ path }: { path: Path }): ReactNode {
  const written: Partial<DefaultModel> = valueAt(useDraft().data, path) ?? {};
  const { data: fallback } = useApi<DefaultModel>(`${useStudy().path}/default-model`);
  const model = fallback ? withDefaultModel(written, fallback) : written;
  const effort = model.reasoningEffort ? `, with reasoning effort "${model.reasoningEffort}"` : "";
  const endpoint = String(valueAt(model, ["endpoint"]) ?? "default");
  const { data: status } = useApi<EndpointStatus>(`/endpoints?${new URLSearchParams({ endpoint })}`, {
    keepPreviousData: true,
  });
  if (!status) return null;
  const { Icon, tone } = LOOKS[status.kind];
  return (
    <div
      className={`col-span-full flex flex-wrap items-center gap-x-2 gap-y-1 rounded-md py-1.5 pr-1.5 pl-3 text-xs ${tone}`}
    >
      <Icon className="size-3.5 shrink-0" />
      <p role="status" className="min-w-0 flex-1 basis-64 py-1.5">
        {written.name === undefined &&
          fallback &&
          status.kind !== "rehearsal" &&
          `The default model is used: ${fallback.name}${effort}. `}
        {status.message}
      </p>
      {(status.kind === "paired" || status.kind === "keyless") && (
        <ModelTest key={JSON.stringify(model)} model={model} />
      )}
      <datalist id={ENDPOINT_NAMES_ID}>
        {status.names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

function ModelTest({ model }: { model: unknown }): ReactNode {
  const test = useAction(() =>
    adminApi.json<{ ok: boolean; message: string }>("/endpoints/probe", { body: model }),
  );
  const outcome = test.error ?? test.result?.message;
  return (
    <>
      <BusyButton size="sm" busy={test.busy} onClick={() => test.run()}>
        Test the model
      </BusyButton>
      {outcome && (
        <p role="status" className={`w-full pb-1 pl-5.5 ${test.result?.ok ? "text-success" : "text-danger"}`}>
          {outcome}
        </p>
      )}
    </>
  );
}
