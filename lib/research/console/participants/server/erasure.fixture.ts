import type { Database } from "@/lib/base/db/database";

/** The tables that mention any of these in any column. It asks the database for its tables, so it misses no new one. */
export async function tablesMentioning(db: Database, traces: string[]) {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename`;
  const found = [];
  for (const { name } of tables) {
    const rows = await db.$queryRawUnsafe<{ row: string }[]>(`SELECT lower(t::text) AS row FROM "${name}" t`);
    if (rows.some(({ row }) => traces.some((trace) => row.includes(trace.toLowerCase())))) found.push(name);
  }
  return found;
}
