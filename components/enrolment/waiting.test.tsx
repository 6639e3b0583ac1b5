import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { Waiting } from "./waiting";

vi.mock("@/components/workspace/use-clock", () => ({ useClock: (_, read) => read(1) }));
vi.mock("./session-sheet", () => ({ SessionSheet: ({ children }) => children }));

test("the link that credits a finished session is still there once the next is open", () => {
  const stage = { codes: ["A"], sessions: 2, opensAt: 0, returnBy: 2, returnUrl: "https://example.org/one" };
  expect(renderToStaticMarkup(<Waiting session={{}} stage={stage} />)).toContain(
    'href="https://example.org/one"',
  );
});
