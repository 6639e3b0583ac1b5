import { setImmediate as pause } from "node:timers/promises";
import type { z } from "zod";
import type { Services } from "@/lib/base/services/services";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { readDeclarations } from "@/lib/research/analysis/server/read-declarations";
import { readDataset } from "@/lib/research/analysis/server/report-study";
import { countByMode } from "@/lib/research/export/server/read-participants";
import { planAnalysis, plannableOutcomes } from "../planned-analysis";
import { simulatePower } from "../power";
import type { PlanningView, powerBodySchema } from "../request";
import { powerBody } from "../view/power-html";
import type { PowerView } from "../view/power-view";
import { preregistration } from "../view/preregistration";

type Wanted =
  { want: "outcomes" | "preregistration" } | { want: "power"; body: z.output<typeof powerBodySchema> };

/** Plans the newest version. */
export async function planningResponse(
  services: Services,
  { studyId, ...wanted }: { studyId: string } & Wanted,
  signal?: AbortSignal,
): Promise<Response> {
  const { study, number: version, hash } = await loadVersion(services, studyId);
  const planned = planAnalysis(study);
  const saved = { version, hash, firstLive: (await readDeclarations(services, studyId, version)).firstLive };
  if (wanted.want === "outcomes") {
    const { pilot, bot } = await countByMode(services, studyId);
    return Response.json({
      outcomes: plannableOutcomes(planned),
      participants: { pilot, bot },
      saved,
    } satisfies PlanningView);
  }
  if (wanted.want !== "power") {
    const headers = {
      "content-type": "text/markdown; charset=utf-8",
      "content-disposition": `attachment; filename="${study.id}-preregistration.md"`,
    };
    return new Response(preregistration(planned, { saved }), { headers });
  }
  const { pilot: mode, ...request } = wanted.body;
  const power = await simulatePower(planned, request, {
    pilot: mode && (await readDataset(services, { studyId, mode })),
    async onProgress(done, total) {
      services.reportProgress?.(done, total);
      // Lets the thread hear that the researcher has left the page.
      await pause();
      signal?.throwIfAborted();
    },
  });
  return Response.json({
    power,
    html: powerBody(power),
    preregistration: preregistration(planned, { saved, power }),
  } satisfies PowerView);
}
