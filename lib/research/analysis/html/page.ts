import { escapeHtml } from "./markup";
import { REPORT_STYLE } from "./style";

const PAGE_STYLE = `
:root { color-scheme: light dark; }
body { margin: 0; padding: 2.5rem 1.25rem 4rem; color: light-dark(#1b1e24, #e6e8ec); background: light-dark(#fff, #14161a);
  font-family: Inter, system-ui, sans-serif; }
main.report { margin: 0 auto; }
@page { margin: 18mm; }
@media print { :root { color-scheme: light; } body { padding: 0; } }`;

/** One file that loads nothing and runs nothing. `body` is HTML; `style` adds to the report's own. */
export function htmlPage({
  title,
  body,
  style = "",
}: {
  title: string;
  body: string;
  style?: string;
}): string {
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${REPORT_STYLE}${PAGE_STYLE}${style}</style>
</head>
<body><main class="report">${body}</main></body>
</html>
`;
}
