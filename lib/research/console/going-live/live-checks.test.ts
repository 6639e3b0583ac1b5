import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { recruitmentSchema } from "@/lib/definitions/study/schema/recruitment";
import { alertsOf } from "../overview/overview";
import { checkConsent, checkRecruitment, checkTokens, messagesWith, worstVerdict } from "./live-checks";

const study = parseStudy(readFileSync("studies/need-help.yaml", "utf8")).value;

it.each([
  [" \n", "failed"],
  [study.consent, "failed"],
  ["Run by [[researcher and\ninstitution]].", "failed"],
  ["See [[1]](https://example.org) and [this].", "passed"],
])("judges consent form %#", (consent, verdict) => {
  expect(worstVerdict(checkConsent(consent))).toBe(verdict);
});

it.each([
  [{ cap: undefined }, "warning"],
  [{ cap: undefined, access: "invitation" }, "passed"],
  [{ returnUrls: { completed: "https://r.test/{{id}}" } }, "failed"],
  [{ returnUrls: { completed: "https://r.test/{{id}}" }, access: "invitation" }, "passed"],
  [{ returnUrls: { completed: "https://r.test/{{code}}/{{wave}}" }, keepParameters: ["wave"] }, "passed"],
  [{ returnUrls: { completed: "https://r.test/{{%PROLIFIC_PID%}}" }, idParameter: "PROLIFIC_PID" }, "failed"],
  [{ returnUrls: { screenedOut: "https://r.test/{{code}}" } }, "failed"],
  [{ returnUrls: { incomplete: "https://r.test/{{code}}" } }, "failed"],
  [{ idParameter: "PROLIFIC_PID" }, "warning"],
  [{ idParameter: "PROLIFIC_PID", returnUrls: { completed: "https://r.test/?cc=A" } }, "passed"],
  [{ idParameter: "survey_code" }, "warning"],
])("judges recruitment %j", (settings, verdict) => {
  expect(worstVerdict(checkRecruitment(recruitmentSchema.parse({ cap: 10, ...settings })))).toBe(verdict);
});

describe("tokens", () => {
  const arms = { light: { calls: 10, tokens: 500 }, heavy: { calls: 10, tokens: 1500 } };
  const estimate = { calls: 10, tokens: 1000, arms };
  const check = (limits, spent = 0, placed = 0) =>
    checkTokens(
      { ...study, limits: { ...study.limits, ...limits }, recruitment: { cap: 20 } },
      { estimate, spent: { calls: 0, tokens: spent }, placed },
    );

  it("gives the estimate for one participant and for all", () => {
    expect(check({ tokensPerStudy: 20_000 })).toEqual([
      {
        verdict: "passed",
        message: "About 1K tokens in 10 calls a participant, and 20K for 20 open places.",
      },
    ]);
  });

  it("warns of each cap that would be reached, counting what is spent and who has a place", () => {
    expect(
      messagesWith("warning", check({ tokensPerStudy: 20_000, tokensPerParticipant: 1200 }, 8000)),
    ).toEqual([
      "Participants in heavy may reach limits.tokensPerParticipant, 1.2K.",
      "limits.tokensPerStudy leaves 12K tokens, enough for 12 participants.",
    ]);
    expect(worstVerdict(check({ tokensPerStudy: 20_000 }, 8000, 8))).toBe("passed");
  });
});

describe("alerts", () => {
  const calm = {
    failures: [{ outcome: "timeout", count: 3, recent: 0 }],
    spent: { calls: 0, tokens: 0.79 * study.limits.tokensPerStudy },
    grading: { waiting: 2, failed: 0, longestWaitMs: 5000, fault: null },
    outOfContact: 0,
  };
  const alerts = (overview, rehearsalConditions = []) =>
    alertsOf({ study, status: "live", rehearsalConditions }, { ...calm, ...overview }).map(
      ({ message }) => message,
    );

  it("are silent while all is well", () => {
    expect(alerts({}, ["in-no-arm"])).toEqual([]);
  });

  it.each([
    [{ failures: [{ outcome: "timeout", recent: 2 }] }, "2 model calls failed in the last 10 minutes"],
    [{ spent: { calls: 0, tokens: 0.8 * study.limits.tokensPerStudy } }, "80% of its tokens"],
    [{ grading: { failed: 1, fault: "No memory" } }, "No memory"],
    [{ grading: { longestWaitMs: 200_000 } }, "3 minutes behind"],
    [{ outOfContact: 1 }, "No contact with 1 participant"],
  ])("speak of %j", (overview, words) => {
    expect(alerts(overview)).toEqual([expect.stringContaining(words)]);
  });

  it("say so when a live study's server has lost its model", () => {
    expect(alerts({}, ["suggest"])).toEqual([expect.stringContaining("new participants cannot join")]);
  });
});
