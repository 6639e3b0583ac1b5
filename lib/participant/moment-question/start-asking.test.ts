import { expect, test } from "vitest";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { momentQuestionSchema } from "@/lib/definitions/study/schema/moment-question";
import { studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { Outbox } from "@/lib/participant/log/outbox";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import { HeadlessWorkspace } from "@/lib/participant/workspace/headless";
import { startAsking } from "./start-asking";

function openPage(settings: object) {
  let [ids, number] = [0, 0];
  const page = { time: 0, newId: () => `1.${++ids}` };
  const clock = new ServerClock({ monotonic: () => page.time, wall: () => page.time });
  page.recorder = new Recorder(1, new Outbox({ put() {}, remove() {} }, async () => ({})), clock);
  const log = [];
  function load(attempt: string) {
    const workspace = new HeadlessWorkspace(page, log, { attempt, participant: "p1", code: "" });
    return { workspace, asker: startAsking(workspace, momentQuestionSchema.parse(settings)) };
  }
  const user = {
    ...load("first"),
    reload(awaySeconds = 0, attempt = "first") {
      page.time += awaySeconds * 1000;
      Object.assign(user, load(attempt));
    },
    pass: (seconds: number) => user.workspace.passUntil(page.time + seconds * 1000),
    moment: (more = {}) =>
      user.workspace.record({ type: "moment", number: ++number, assigned: false, ...more }),
    isOpen: () => user.asker.store.getState().open !== null,
    times: (type: string) =>
      log.filter((event) => event.type === `moment_question_${type}`).map(({ time }) => time / 1000),
  };
  return user;
}

test("it follows a share of moments, and the same ones whether they were spoken or silent", async () => {
  const asked = [];
  for (const assigned of [true, false]) {
    const user = openPage({ share: 0.25, minGapSeconds: 30, maxPerPeriod: 100 });
    for (let moment = 0; moment < 240; moment++) {
      user.moment({ assigned });
      await user.pass(40);
    }
    asked.push(user.times("shown"));
  }
  expect(asked[0]).toEqual(asked[1]);
  expect(Math.abs(asked[0].length - 60)).toBeLessThan(3 * Math.sqrt(240 * 0.25 * 0.75));
  expect(asked[0].filter((seconds) => seconds % 40 !== 10)).toEqual([]);
});

test("it is rationed over the period, and skips moments that were not available", async () => {
  const user = openPage({ share: 1, minGapSeconds: 90, maxPerPeriod: 3 });
  for (let moment = 0; moment < 12; moment++) {
    if (moment === 5) user.reload(0, "second");
    user.moment(moment === 0 ? { unavailable: "cooldown" } : {});
    await user.pass(40);
  }
  expect(user.times("shown")).toEqual([50, 170, 290]);
  expect(user.times("expired")).toEqual([70, 190, 310]);
});

test("a reload neither loses nor repeats it, unless it is no longer about just now", async () => {
  const user = openPage({ share: 1, minGapSeconds: 30 });
  user.moment();
  user.reload(4);
  await user.pass(8);
  user.reload();
  await user.pass(1);
  expect(user.isOpen()).toBe(true);
  user.asker.answer("yes");
  user.asker.answer("no");
  await user.pass(47);
  user.moment();
  user.reload(60);
  await user.pass(60);
  expect([user.times("shown"), user.times("answered"), user.times("expired")]).toEqual([[10], [13], []]);
});

test("at intervals it needs no assistant, and waits for a hidden tab", async () => {
  const user = openPage({ everySeconds: 100, maxPerPeriod: 3 });
  await user.pass(150);
  user.workspace.record({ type: "focus_changed", visible: false, focused: false });
  await user.pass(150);
  user.workspace.record({ type: "focus_changed", visible: true, focused: true });
  await user.pass(1000);
  expect(user.times("shown")).toEqual([100, 310, 410]);
});

test.each([
  [{ momentQuestion: {} }, "say when to ask"],
  [{ momentQuestion: { share: 0.5 } }, "needs suggestions.randomise"],
  [{ momentQuestion: { everySeconds: 60 } }, "shorter than minGapSeconds"],
  [{ assistant: { suggestions: { shadow: true, randomise: {} } } }, "cannot be randomised"],
])("a study with the condition %j is refused", async (condition, message) => {
  const { yaml } = await studyVariant("demo", { "conditions.suggest-preview": condition });
  expect(JSON.stringify(parseStudy(yaml))).toContain(message);
});
