/** Scoped to `.report` and mixed from the text's colour, so that it also suits the console in either theme. */
export const REPORT_STYLE = `
.report { --soft: color-mix(in srgb, currentColor 72%, transparent); --line: color-mix(in srgb, currentColor 16%, transparent);
  max-width: 880px; font-size: 14px; line-height: 1.55; }
.report h1 { margin: 0; font-size: 26px; font-weight: 650; line-height: 1.2; letter-spacing: -0.015em; overflow-wrap: anywhere; }
.report h2 { margin: 44px 0 8px; font-size: 18px; font-weight: 650; letter-spacing: -0.01em; scroll-margin-top: 16px; break-after: avoid; }
.report h3 { margin: 20px 0 4px; font-size: 14px; font-weight: 650; break-after: avoid; }
.report p { margin: 8px 0; }
.report a { color: inherit; text-decoration: underline; text-decoration-color: #8b94a3; text-underline-offset: 3px; }
.report .soft { color: var(--soft); }
.report .note { margin: 6px 0 0; font-size: 12.5px; color: var(--soft); }
.report .warning { margin: 8px 0; padding: 8px 12px; border-left: 3px solid #d98200; background: #d982001a; }
.report .finding { margin: 10px 0; padding: 8px 14px; border-left: 3px solid var(--soft); background: color-mix(in srgb, currentColor 5%, transparent); overflow-wrap: anywhere; }
.report figure + .note { margin: -14px 0 14px; }
.report .lacking { margin: 12px 0; padding: 8px 12px; border: 1px dashed var(--line); border-radius: 6px; color: var(--soft); }
.report nav { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 20px 0 0; padding: 10px 0; font-size: 13px; border-block: 1px solid var(--line); }
.report figure { margin: 26px 0; break-inside: avoid; }
.report figcaption { display: flex; gap: 16px; align-items: baseline; justify-content: space-between; margin-bottom: 8px; font-size: 13px; }
.report b { font-weight: 650; }
.report .download { flex: none; font-size: 12px; color: var(--soft); }
.report svg { display: block; max-width: 100%; height: auto; }
.report figure > svg { width: 820px; }
.report .scroll { overflow-x: auto; }
.report table { width: 100%; border-collapse: collapse; border-block: 1.5px solid var(--soft); font-size: 13px; }
.report th, .report td { padding: 5px 8px; text-align: left; vertical-align: top; }
.report th { font-weight: 600; vertical-align: bottom; border-bottom: 1px solid var(--soft); line-height: 1.3; }
.report tr.group td { border-top: 1px solid var(--line); }
.report .number { text-align: right; font-variant-numeric: tabular-nums; }
.report .number + :not(.number) { padding-left: 24px; }
.report td.number, .report .keyed { white-space: nowrap; }
.report .key { display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 2px; print-color-adjust: exact; }
.report details { padding: 6px 0; border-top: 1px solid var(--line); }
.report summary { cursor: pointer; }
.report blockquote { margin: 8px 0 8px 16px; padding-left: 12px; border-left: 2px solid var(--line); white-space: pre-wrap; overflow-wrap: anywhere; }
.report cite { margin-left: 8px; font-size: 12px; font-style: normal; color: var(--soft); }
@media print {
  .report { font-size: 10pt; }
  .report table { font-size: 8.5pt; }
  .report nav, .report .download, .report .screen-only { display: none; }
  .report .scroll { overflow: visible; }
  .report details::details-content { content-visibility: visible; }
}`;
