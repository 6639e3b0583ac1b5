import { parseHTML } from "linkedom";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { settledParts } from "@/lib/participant/assistant/markdown";
import { MessageList, STREAMING } from "./message-list";

function render(text: string, outcome = "ok") {
  const html = renderToStaticMarkup(<MessageList messages={[{ id: "r", kind: "reply", outcome, text }]} />);
  const { document } = parseHTML(html);
  return (selector: string) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
}

const CODE = "# Doubles it\ndef double(n):\n    m = n * 2\n\n    return m";
const FENCED = `\`\`\`python\n${CODE}\n\`\`\``;

test.each([
  ["after a leading space", ` ${FENCED}`],
  ["inside a list item", `1. Like this:\n${FENCED.replace(/^/gm, "   ")}`],
  ["with no closing fence yet", `\`\`\`python\n${CODE}`],
  ["between a model's own tags", ` \n[PYTHON]\n${CODE}\n[/PYTHON]\nThat is all.`],
  ["with no closing tag yet", `[TESTS]\n${CODE}`],
])("code %s stays intact", (_where, reply) => {
  expect(render(reply)("pre")).toEqual([CODE]);
});

test.each(["3*4*5 is 60", "Use a**2 + b**2 or (x)*y*(z)", "Define __init__ and __str__"])(
  "%s is not read as emphasis",
  (text) => expect(render(text)("p")).toEqual([text]),
);

test("emphasis still works", () => {
  expect(render("A **bold**, an *italic* and (**one more**).")("strong, em")).toEqual([
    "bold",
    "italic",
    "one more",
  ]);
});

test("a reply shows the same code and paragraphs at each point of streaming as if it had ended there", () => {
  const nested = "````python\ns = '''\n```\n\n'''\n\nprint(s)\n````";
  const listed = `1. Then:\n\n${FENCED.replace(/^/gm, "   ")}`;
  const reply = ["First.", nested, listed, FENCED, "Last."].join("\n\n");
  for (let end = 0; end <= reply.length; end++) {
    const text = reply.slice(0, end);
    expect(render(text, STREAMING)("pre, p")).toEqual(render(text)("pre, p"));
  }
  expect(settledParts(reply)).toHaveLength(5);
});
