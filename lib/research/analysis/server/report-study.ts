import type { Services } from "@/lib/base/services/services";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import { derivedParticipants } from "@/lib/research/export/server/derived-participants";
import { appendRows, type Tables } from "../data/dataset";
import { buildReport, type Report } from "../measures/report";

/** The report that an export of one mode would give now, from the same rows but with no files. */
export async function reportStudy(
  services: Services,
  { studyId, mode }: { studyId: string; mode: Mode },
): Promise<Report> {
  const tables: Tables = {};
  const participants = derivedParticipants(services, { studyId, modes: [mode] }, { withEvents: false });
  for await (const { rows } of participants) appendRows(tables, rows);
  const newest = tables.participants?.reduce((most, { version }) => Math.max(most, version ?? 1), 1);
  const { study } = await loadVersion(services, studyId, newest);
  return buildReport({ study, tables, problems: [] });
}
