import { orThrow } from "@/lib/base/input/problem";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { idSchema } from "@/lib/definitions/study/schema/common";
import { studyShape } from "@/lib/definitions/study/schema/study";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { type PlannedAnalysis, planAnalysis } from "@/lib/research/planning/planned-analysis";
import type { PlanningView, Saved } from "@/lib/research/planning/request";
import { type ConsoleOptions, consoleClient } from "../shared/console-client";

/** An id names the newest version on the server. Anything else is a file, whose tasks need not exist yet. */
export async function readPlannedStudy(
  name: string,
  options: ConsoleOptions,
): Promise<{ planned: PlannedAnalysis; saved?: Saved }> {
  if (!idSchema.safeParse(name).success) {
    const study = orThrow(parseStudy(await readTextFile(name, MAX_YAML_CHARACTERS)), name);
    return { planned: planAnalysis(study) };
  }
  const client = consoleClient(options);
  const { study } = await client.json<StudyDetail>(`/api/admin/studies/${name}`);
  const { saved } = await client.json<PlanningView>(`/api/admin/studies/${name}/power`);
  return { planned: planAnalysis(studyShape.parse(study)), saved };
}
