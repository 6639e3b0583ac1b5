import { type Cell, csvLines } from "@/lib/research/export/csv";

/** With a byte-order mark, without which Excel misreads the accents in people's names. */
export function csvResponse(file: string, rows: Cell[][]): Response {
  return new Response(`\ufeff${csvLines(rows)}`, {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${file}"`,
      "cache-control": "no-store",
    },
  });
}
