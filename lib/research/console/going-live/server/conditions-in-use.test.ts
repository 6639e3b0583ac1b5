import { expect, test } from "vitest";
import { studySchema } from "@/lib/definitions/study/schema/study";
import { estimateTokens } from "@/lib/participant/assistant/prompts/estimate-tokens";
import { requireRealModels } from "@/lib/participant/models/server/require-real-models";
import { modelsInUse } from "./check-models";

test.each([{ condition: "aided" }, { taskConditions: { short: "aided" } }])(
  "an assistant that only a period gives, with %j, is checked and counted before going live",
  (period) => {
    const study = studySchema.parse({
      format: 1,
      id: "s",
      title: "S",
      consent: "",
      conditions: { solo: {}, aided: { assistant: {} }, unused: { assistant: { model: { name: "other" } } } },
      arms: { all: { conditions: ["solo"] } },
      periods: [{ minutes: 10, ...period }],
      tasks: { types: { short: ["one"] } },
    });
    expect(modelsInUse(study)).toMatchObject([{ conditions: ["aided"] }]);
    expect(() => requireRealModels(study, {})).toThrow("aided");
    const task = { statement: "Add.", starter: "", solution: "x = 1\n" };
    expect(estimateTokens(study, { one: task }).tokens).toBeGreaterThan(0);
  },
);
