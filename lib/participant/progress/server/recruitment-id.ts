import type { Recruitment } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";

interface Recruited {
  recruitment: Recruitment | null;
  invitation: { label: string } | null;
}

/** As the list or the link spelt it. The stored id is in lower case, which a recruiting service may not accept. */
export function recruitmentIdOf({ recruitment, invitation }: Recruited): string | null {
  if (!recruitment?.externalId) return null;
  const { externalId, parametersJson } = recruitment;
  const spellings = [invitation?.label, ...Object.values(fromJson<Record<string, string>>(parametersJson))];
  return spellings.find((spelling) => spelling?.toLowerCase() === externalId) ?? externalId;
}
