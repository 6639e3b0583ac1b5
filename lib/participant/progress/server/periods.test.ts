import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { ingestEvents } from "@/lib/participant/ingest/server/ingest-events";
import { reinstateParticipant } from "@/lib/research/console/participants/server/manage-participant";
import { createTrial } from "@/lib/research/console/try/server/create-trial";
import { download } from "@/lib/research/export/server/export.fixture";
import { seedDesign, visitor } from "./designs.fixture";
import { endParticipation } from "./end-participation";
import { grantTime } from "./grant-time";
import { openStream } from "./open-stream";
import { viewSession } from "./view-session";

const services = await testServices({ env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" } });
afterAll(() => services.close());

const MINUTE = 60_000;
const THREE = ["door-log", "seat-block", "stamp-card"];
const scale = (id: string, more = {}) => ({ id, type: "scale", text: "?", ...more });
const minutesLeft = (stage) => (stage.deadline - services.now()) / MINUTE;
const columns = (rows: object[], ...names: string[]) =>
  rows.map((row) => names.map((name) => row[name]).join(" "));

async function pauseSuggestions(one, { attempt }) {
  const time = services.now();
  const event = {
    type: "suggestions_paused",
    paused: true,
    seq: 0,
    time,
    clientTime: time,
    attempt: attempt.id,
  };
  await ingestEvents(services, await one.row(), { stream: 1, events: [event], waiting: 0 });
}

test("the clock stops for questions after each task, and their answers carry that task and its condition", async () => {
  const taskSurvey = [scale("hard"), scale("helped", { showIf: { conditions: ["aided"] } })];
  const period = { minutes: 10, tasks: THREE.slice(0, 2), taskConditions: { write: "solo" }, taskSurvey };
  const study = await seedDesign(services, {
    periods: [{ ...period, survey: [scale("overall")] }, { survey: [scale("later")] }],
  });
  const one = await visitor(services, study);
  expect(await one.next()).toMatchObject({ assistant: null });
  services.advance(3 * MINUTE);
  expect((await one.submit()).questions.map(({ id }) => id)).toEqual(["hard"]);
  services.advance(20 * MINUTE);
  expect(await one.next({ hard: 1, helped: 7 })).toMatchObject({
    minutes: 7,
    nextTask: { change: "assistantOn" },
  });
  const second = await one.next();
  expect(minutesLeft(second)).toBe(7);
  await pauseSuggestions(one, second);
  services.advance(8 * MINUTE);
  expect(await one.view()).toMatchObject({ timeRanOut: true, stage: { id: "survey:1:2" } });
  expect(JSON.stringify(await one.view())).not.toMatch(/aided|solo|treated/);
  await one.next({ hard: 2, helped: 3 });
  await one.next({ overall: 4 });
  await one.next({ later: 5 });

  const { table } = await download(services, study);
  expect(columns(table("answers"), "question", "number", "period", "condition", "task").sort()).toEqual([
    "hard 1 1 solo door-log",
    "hard 2 1 aided seat-block",
    "helped 3 1 aided seat-block",
    "later 5 2  ",
    "overall 4 1 aided ",
  ]);
  expect(table("participants")[0].condition_order).toBe("aided");
  expect(table("interactions")).toMatchObject([{ seconds: "0", period_seconds: "180" }]);
});

test("a task's limit ends that task alone, extra time reopens it, and the period's own end still holds", async () => {
  const one = await visitor(
    services,
    await seedDesign(services, { periods: [{ minutes: 10, taskMinutes: 4, tasks: THREE }] }),
  );
  expect(minutesLeft(await one.next())).toBe(4);
  services.advance(30 * MINUTE);
  expect(await one.view()).toMatchObject({ timeRanOut: true, stage: { id: "instructions:1:2", minutes: 4 } });
  await grantTime(services, { participantId: one.id, minutes: 3 });
  services.advance(MINUTE);
  await endParticipation(services, await one.row(), "dropped_out");
  await reinstateParticipant(services, one.id);
  const again = await one.next();
  expect([again.attempt.position, minutesLeft(again)]).toEqual([1, 2]);
  for (const minutes of [4, 2]) {
    services.advance(5 * MINUTE);
    expect(minutesLeft(await one.next())).toBe(minutes);
  }
  services.advance(5 * MINUTE);
  expect((await one.stage()).kind).toBe("finish");
});

test("the assistant remembers nothing from before a change of condition, even after a reload", async () => {
  const periods = [{ minutes: 10, tasks: THREE, taskConditions: { modify: "solo" } }];
  const one = await visitor(services, await seedDesign(services, { periods }));
  const first = await one.next();
  await pauseSuggestions(one, first);
  expect((await openStream(services, await one.row())).history).toHaveLength(1);
  expect(await one.submit()).toMatchObject({ nextTask: { change: "assistantOff" } });
  await one.next();
  await one.submit();
  expect((await one.next()).stretch).not.toBe(first.stretch);
  expect((await openStream(services, await one.row())).history).toEqual([]);
});

test("a quiz is scored from what was shown, and neither its key nor unseen images reach the browser", async () => {
  const image = "data:image/png;base64,AAAA";
  const options = ["a", "b", "c", "d", "e"];
  const study = await seedDesign(services, {
    optIns: { share: "Share my code", contact: "Write to me" },
    images: { "shown.png": image, "unseen.png": image },
    periods: [
      { survey: [scale("nobody", { showIf: { question: "contact", oneOf: ["yes"] } })] },
      {
        survey: [
          {
            id: "pick",
            type: "multiple",
            text: "![](shown.png)",
            options,
            correct: ["a", "e"],
            shuffle: true,
          },
          { id: "word", type: "text", text: "?", correct: ["secret"], required: false },
          {
            id: "other",
            type: "text",
            text: "![](unseen.png)",
            correct: ["x"],
            showIf: { question: "share", oneOf: ["no"] },
          },
        ],
      },
      { minutes: 5 },
    ],
  });
  const one = await visitor(services, study, { optIns: ["share"] });
  const view = await one.view();
  expect([view.stage.id, Object.keys(view.images)]).toEqual(["survey:2", ["shown.png"]]);
  expect(JSON.stringify(view)).not.toMatch(/correct|secret/);
  expect(await one.next({ pick: ["e", "a"], other: "x" })).toMatchObject({ period: 1, periods: 1 });

  const { table, files } = await download(services, study);
  expect(columns(table("answers"), "question", "type", "answer", "correct").sort()).toEqual([
    "contact opt_in no ",
    'pick multiple ["a","e"] true',
    "quiz total 50 ",
    "share opt_in yes ",
    "word text  false",
  ]);
  const { option_order } = table("answers").find(({ question }) => question === "pick");
  expect(JSON.parse(option_order)).toEqual(view.stage.questions[0].options);
  expect(table("participants")[0].opt_ins).toBe("share");
  expect(files["codebook.md"]).toContain("Correct, in quiz: a; e");

  const trial = await createTrial(services, { studyId: study, condition: "solo", task: "door-log" });
  expect((await viewSession(services, trial)).stage).toMatchObject({ kind: "instructions", minutes: 5 });
});

test("arms are balanced within a column of the invitation list, however its values are typed", async () => {
  const study = await seedDesign(
    services,
    {
      arms: { a: { conditions: ["solo"] }, b: { conditions: ["aided"], weight: 2 } },
      recruitment: { access: "invitation" },
      strata: { column: "class" },
    },
    "live",
  );
  for (const [number, value] of ["Mon", "Tue", "mon ", "MON", "tue", "Tue"].entries()) {
    const invite = `${study}-${number}`;
    const columnsJson = JSON.stringify([["Class", value]]);
    await services.db.invitation.create({
      data: { token: invite, studyId: study, label: invite, columnsJson, createdAt: new Date() },
    });
    await visitor(services, study, { parameters: { invite } });
  }
  const { table } = await download(services, study, "modes=live");
  expect(columns(table("participants"), "stratum", "arm").sort()).toEqual([
    "mon a",
    "mon b",
    "mon b",
    "tue a",
    "tue b",
    "tue b",
  ]);
});

test("two studies on one server are each refused and questioned in their own words", async () => {
  const texts = { "survey.screening": "Über Sie", "answer.required": "Bitte antworten Sie." };
  const screening = [scale("age")];
  const studies = [
    await seedDesign(services, { screening, language: "de", texts }),
    await seedDesign(services, { screening }),
  ];
  const [german, english] = await Promise.all(studies.map((study) => visitor(services, study)));
  expect([(await german.stage()).title, (await english.stage()).title]).toEqual(["Über Sie", "About you"]);
  await expect(german.next()).rejects.toThrow("Bitte antworten Sie.");
  await expect(english.next()).rejects.toThrow("Please answer this question.");
});

test("a page is sent the image in a grid's row", async () => {
  const study = await seedDesign(services, {
    images: { "row.png": "data:image/png;base64,AAAA" },
    periods: [
      { survey: [{ id: "g", type: "grid", text: "?", rows: { a: "![](row.png)" } }] },
      { minutes: 5 },
    ],
  });
  expect(Object.keys((await (await visitor(services, study)).view()).images)).toEqual(["row.png"]);
});
