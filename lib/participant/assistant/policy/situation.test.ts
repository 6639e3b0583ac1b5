import { describe, expect, test } from "vitest";
import type { ClientEvent } from "@/lib/definitions/events/event";
import type { SituationSettings } from "@/lib/definitions/study/schema/suggestions";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { policyOf } from ".";
import { card, Page, runFinished } from "./page.fixture";

function aware(situation: Partial<SituationSettings> = {}, seed = "p1"): Page {
  const settings = {
    policy: "situation-aware" as const,
    triggers: [...TRIGGERS],
    situation: { exploration: 0, ...situation },
  };
  return new Page(settings, 1000, seed);
}

const isRepeat = (state, suggestion) => policyOf(state).withholds(state, suggestion);
const actions = (page: Page) => page.all("decision").map(({ trigger, action }) => `${trigger} ${action}`);

describe("the situation-aware policy", () => {
  test("stays silent in a short pause after steady typing, and logs why", () => {
    const page = aware();
    for (const key of "total = price * count") page.type(key).wait(0.2);
    page.wait(6);
    expect(page.requests()).toEqual([]);
    expect(page.all("decision")).toMatchObject([{ trigger: "idle", action: "silence", benefit: 0 }]);
    expect(page.all("decision")[0]?.reasons.join()).toContain("Against: the work is flowing");
  });

  test("notifies of a first error, and drafts a fix when it comes back", () => {
    const page = aware().record(runFinished("error")).wait(3).record(runFinished("error")).wait(3);
    expect(actions(page)).toEqual(["error notify", "error draft"]);
    expect(page.all("batch_requested").map(({ action }) => action)).toEqual(["notify", "draft"]);
  });

  test("drafts after a comment", () => {
    expect(actions(aware().type("# add up the prices of the basket\n").wait(4))).toEqual(["comment draft"]);
  });

  test("asks a question of someone who writes and deletes the same line", () => {
    const page = aware();
    for (let round = 0; round < 4; round++) page.type("total = sum(xs").wait(1).type("", 14).wait(1);
    expect(actions(page.wait(5))).toEqual(["idle question"]);
  });

  test("speaks once in a long pause, and not again while the code stays the same", () => {
    expect(aware().type("total = price * count").wait(300).requests()).toEqual(["idle 35"]);
  });

  test("keeps to the actions allowed, and always answers the Suggest button", () => {
    const page = aware({ actions: ["question"], interruptionCost: 2 })
      .record(runFinished("error"))
      .wait(1);
    expect(actions(page.record({ type: "suggest_pressed" }).wait(1))).toEqual([
      "error silence",
      "request question",
    ]);
  });

  test("explores by its seed", () => {
    const run = (seed: string) => {
      const page = aware({ exploration: 0.5 }, seed);
      for (let round = 0; round < 12; round++) page.record({ type: "suggest_pressed" }).wait(2);
      return actions(page);
    };
    expect(run("p1")).toEqual(run("p1"));
    expect(run("p1")).not.toEqual(run("p2"));
  });
});

describe("learning", () => {
  /** Six well-spaced comments, with one response to whatever each brings. */
  function comments(learning: SituationSettings["learning"], respond: (id: string) => ClientEvent): Page {
    const page = aware({ learning, stallWeight: 0 });
    for (let round = 0; round < 6; round++) {
      page.type("# add up the prices of the basket\n").wait(4);
      page.record(respond(page.lastCard())).wait(130);
    }
    return page;
  }
  const deletes = (suggestion: string) => ({ type: "suggestion_deleted", suggestion }) as const;
  const accepts = (suggestion: string) => ({ type: "suggestion_accepted", suggestion }) as const;
  const ignores = (id: string): ClientEvent => ({
    type: "suggestions_removed",
    suggestions: [id],
    reason: "expired",
  });

  test("goes on while help is used, and backs off when it is ignored, sooner when deleted", () => {
    const shown = (respond: (id: string) => ClientEvent) => comments("adaptive", respond).shownAt().length;
    expect(shown(accepts)).toBe(6);
    expect(shown(ignores)).toBeLessThanOrEqual(3);
    expect(shown(deletes)).toBeLessThan(shown(ignores));
  });

  test("frozen, it decides the same whatever the response", () => {
    const spoken = (respond: (id: string) => ClientEvent) =>
      comments("frozen", respond)
        .all("decision")
        .filter(({ action }) => action !== "silence");
    expect(spoken(deletes)).toHaveLength(6);
    expect(spoken(deletes)).toEqual(spoken(accepts));
  });

  test("turns to another action when one is deleted", () => {
    const page = aware().record(runFinished("error", "a")).wait(2);
    page
      .record(deletes(page.lastCard()))
      .wait(2)
      .type("x".repeat(40))
      .record({ type: "suggest_pressed" })
      .wait(1);
    expect(actions(page)).toEqual(["error notify", "request draft"]);
  });

  test("counts a card as used when its code is typed out, or its preview accepted", () => {
    const page = aware().record(runFinished("error")).wait(0.5);
    const cards = [
      card("typed", { code: "total = sum(prices)" }),
      card("previewed"),
      card("left", { code: "import os, sys" }),
    ];
    page.record({ type: "batch_shown", batch: "b1", suggestions: cards }).type("total = sum(prices)");
    page.record(
      { type: "preview_requested", preview: "p", source: "suggestion", sourceId: "previewed" },
      { type: "preview_closed", preview: "p", outcome: "accepted", edited: false },
      { type: "suggestions_removed", suggestions: ["typed", "previewed", "left"], reason: "expired" },
    );
    expect(page.state.cards.map(({ response }) => response)).toEqual(["used", "used", "ignored"]);
  });
});

describe("repeats", () => {
  function afterDeleting(page: Page, cards: ReturnType<typeof card>[]): Page {
    page
      .record(runFinished("error"))
      .wait(0.5)
      .record({ type: "batch_shown", batch: "b1", suggestions: cards });
    return page.record(...cards.map(({ id }) => ({ type: "suggestion_deleted" as const, suggestion: id })));
  }
  const deleted = card("a", {
    title: "Guard mean() against an empty list",
    code: "if not xs:\n    return 0",
  });

  test("what was deleted is known by its title or its code", () => {
    const { state } = afterDeleting(aware(), [deleted]);
    expect(isRepeat(state, card("b", { title: "Guard `mean` against an empty list." }))).toBe(true);
    expect(isRepeat(state, card("b", { code: "if not xs: return 0" }))).toBe(true);
    expect(isRepeat(state, card("b", { title: "Test mean() with one value" }))).toBe(false);
  });

  test.each([
    ["that very error", runFinished("error")],
    ["Suggest", { type: "suggest_pressed" } as const],
  ])("what was deleted is offered again after %s", (_name, event) => {
    const page = afterDeleting(aware(), [deleted]).record(event).wait(0.5);
    expect(page.state.flight).not.toBeNull();
    expect(isRepeat(page.state, deleted)).toBe(false);
  });

  test("what was deleted in one task may be offered in the next", () => {
    const page = afterDeleting(aware(), [deleted]);
    page.attempt = "second";
    expect(isRepeat(page.record({ type: "snapshot", code: "" }).state, deleted)).toBe(false);
  });

  test("a kind of help deleted three times is withheld, unless learning is frozen", () => {
    const tests = ["a", "b", "c"].map((id) => card(id, { type: "Tests" }));
    const another = card("d", { type: "tests", title: "Something new" });
    expect(isRepeat(afterDeleting(aware(), tests).state, another)).toBe(true);
    expect(isRepeat(afterDeleting(aware({ learning: "frozen" }), tests).state, another)).toBe(false);
  });

  test("a timer withholds nothing", () => {
    expect(isRepeat(afterDeleting(new Page(), [deleted]).state, deleted)).toBe(false);
  });
});
