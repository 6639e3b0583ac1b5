import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { testServices } from "@/lib/base/services/services.fixture";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { CART, shopFiles, TAX } from "@/lib/definitions/tasks/project.fixture";
import { MINUTE, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { grantTime } from "@/lib/participant/progress/server/grant-time";
import { closeDuePeriods } from "@/lib/participant/progress/server/sweep";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { departures } from "@/lib/research/export/progsnap2/standard.fixture";
import { download } from "@/lib/research/export/server/export.fixture";
import { simulate } from "@/lib/research/simulate/simulate";
import { gradeNext } from "./grade-next";
import { gradeSubmission, SUBMISSION_LEASE_MS } from "./grade-submission";
import { regrade } from "./regrade";

const services = await testServices();
services.log.level = "silent";
afterAll(() => services.close());
afterEach(() => vi.restoreAllMocks());

const DOUBLE = {
  "task.yaml": "format: 1\ntitle: Double\n",
  "statement.md": "Double it.\n",
  "starter.py": "",
  "solution.py": "def double(n):\n    return 2 * n\n",
  "tests.py":
    "import main\ndef test_zero():\n    assert main.double(0) == 0\ndef test_two():\n    assert main.double(2) == 4, 'secret'\n",
};
const [WRONG, RIGHT] = ["def double(n):\n    return n\n", DOUBLE["solution.py"]];

async function begin(changes, tasks = {}) {
  const files = await shopStudy(changes, tasks);
  await saveVersion(services, { ...files, firstStatus: "pilot" });
  return { study: files.id, files, ...(await startWorking(services, files.id)) };
}

async function onDouble(submit, code = WRONG) {
  const begun = await begin(
    { "tasks.types": { one: ["double"] }, "tasks.submit": submit },
    { double: DOUBLE },
  );
  begun.page.replace(code);
  await begun.page.flush();
  return begun;
}

async function exported(study, query?) {
  await closeDuePeriods(services);
  while (await gradeNext(services));
  return download(services, study, query);
}

describe("what Submit tells", () => {
  const count = { passed: 1, total: 2 };
  test.each([
    ["none", {}],
    ["count", { count }],
    ["names", { count, failing: [{ name: "test_two" }] }],
    [
      "messages",
      { count, failing: [{ name: "test_two", message: "AssertionError: secret (tests.py, line 5)" }] },
    ],
  ])("%s", async (feedback, told) => {
    const { page } = await onDouble({ feedback, untilPassed: true });
    expect((await page.submit(1)).last.feedback).toEqual({ allPassed: false, ...told });
    const everything = JSON.stringify(await page.api.json("/api/session/streams", { body: {} }));
    expect(["test_two", "secret"].map((word) => everything.includes(word))).toEqual([
      "failing" in told,
      feedback === "messages",
    ]);
  });

  test("is nothing by default, and then only the end of the task is a submission", async () => {
    const { page, study } = await onDouble({}, RIGHT);
    await expect(page.submit(1)).rejects.toThrow("gives no feedback");
    services.advance(90_000);
    await page.handIn();
    expect((await exported(study)).table("attempts")).toMatchObject([
      { submissions: "1", seconds_to_pass: "90" },
    ]);
  });
});

describe("tries", () => {
  test("are counted once for a request that is sent twice, and the last one is what counts", async () => {
    const { page, study } = await onDouble({ feedback: "count", tries: 2, untilPassed: true });
    await Promise.all([page.submit(1), page.submit(1)]);
    expect(await page.submit(1)).toMatchObject({ triesLeft: 1, mayFinish: false });
    await expect(page.handIn()).rejects.toThrow("not finished yet");
    expect(await page.submit(2)).toMatchObject({ triesLeft: 0, isFinal: true });
    page.replace(RIGHT);
    await expect(page.submit(3)).rejects.toThrow("cannot be submitted again");
    await page.handIn();
    expect((await exported(study)).table("attempts")).toMatchObject([
      { tests_passed: "1", submissions: "2", seconds_to_pass: "" },
    ]);
  });

  test("are not used up by a failure of the grader, which also lets the participant go on", async () => {
    const { page } = await onDouble({ feedback: "count", tries: 1, untilPassed: true });
    vi.spyOn(services.grader, "grade").mockRejectedValue(new Error("broken"));
    expect(await page.submit(1)).toEqual({
      triesLeft: 1,
      isFinal: false,
      mayFinish: true,
      last: { number: 1, pending: false, feedback: null },
    });
  });

  test("a submission that a stopped server held is graded once its lease ends", async () => {
    const { page } = await onDouble({ untilPassed: true }, RIGHT);
    const held = {
      status: "running",
      tries: 1,
      dueAt: new Date(services.now() + SUBMISSION_LEASE_MS),
    } as const;
    const row = {
      attemptId: page.attempt,
      number: 1,
      time: new Date(services.now()),
      codeJson: JSON.stringify(RIGHT),
    };
    await services.db.submission.create({ data: { ...row, ...held } });
    expect(await gradeSubmission(services)).toBe(false);
    services.advance(SUBMISSION_LEASE_MS);
    expect(await gradeSubmission(services)).toBe(true);
    expect((await page.refresh()).attempt.submissions.isFinal).toBe(true);
  });
});

describe("the time to pass", () => {
  test("ends at the passing submission, leaves out a wait for extra time, and holds if time then runs out", async () => {
    const { page, study, participant } = await onDouble({ untilPassed: true });
    await page.submit(1);
    services.advance(70 * MINUTE);
    await grantTime(services, { participantId: participant.id, minutes: 5 });
    services.advance(2 * MINUTE);
    page.replace(RIGHT);
    await page.submit(2);
    services.advance(10 * MINUTE);
    expect((await exported(study)).table("attempts")).toMatchObject([
      { status: "timed_out", tests_passed: "2", submissions: "2", seconds_to_pass: "3720", seconds: "3900" },
    ]);
  });

  test("follows a corrected test, while the feedback stays as it was given", async () => {
    const { page, study, files } = await onDouble({ feedback: "count", tries: 3 });
    services.advance(MINUTE);
    await page.submit(1);
    services.advance(MINUTE);
    await page.handIn();
    const corrected = { ...DOUBLE, "tests.py": DOUBLE["tests.py"].replace("== 4", ">= 2") };
    await saveVersion(services, { ...files, tasks: { double: corrected } });
    await regrade(services, { studyId: study, task: "double" });
    const { table } = await exported(study);
    expect(table("attempts")).toMatchObject([{ seconds_to_pass: "60" }]);
    expect(table("submissions")).toMatchObject([
      {
        tests_passed: "2",
        first_tests_passed: "1",
        code: WRONG,
        feedback: '{"allPassed":false,"count":{"passed":1,"total":2}}',
      },
    ]);
  });
});

describe("projects", () => {
  test("time that runs out in the middle of a line costs no file its earlier work", async () => {
    const { page, study } = await begin();
    await expect(
      page.api.json("/api/session/attempt", {
        body: { attempt: page.attempt, stream: page.stream, action: "submit", code: "" },
      }),
    ).rejects.toThrow("set of files");
    page.write("shop/cart.py", CART);
    page.type("def more(");
    page.write("shop/tax.py", TAX);
    page.type("RATE = 0");
    await page.flush();
    services.advance(61 * MINUTE);
    const { table, files } = await exported(study);
    expect(table("attempts")).toMatchObject([
      { tests_passed: "4", tests_passed_as_stood: "0", code_file: `code/${page.attempt}/` },
    ]);
    expect(files[`code/${page.attempt}/shop/tax.py`]).toBe(`${TAX}RATE = 0`);
  });

  test("a task can start from the participant's own code, and have no tests", async () => {
    const next = Object.fromEntries(
      Object.entries(shopFiles({}, { "starter/report.py": "# new\n" })).filter(
        ([path]) => !path.startsWith("tests/"),
      ),
    );
    const tasks = { types: { project: ["shop", "next"] }, order: "fixed", startFrom: { next: "shop" } };
    const { page, study } = await begin({ tasks, periods: [{ minutes: 60, tasksPerType: 2 }] }, { next });
    page.write("shop/cart.py", CART);
    page.record({ type: "file_renamed", from: "main.py", path: "run.py" });
    const own = page.files;
    await page.flush();
    expect((await page.handIn()).attempt.starter).toEqual({ ...own, "report.py": "# new\n" });
    await page.flush();
    await page.handIn();
    expect((await exported(study)).table("attempts")).toMatchObject([
      { tests_passed: "3", started_from: "" },
      {
        tests_passed: "",
        tests_total: "0",
        started_from: "shop",
        chars_unknown: "0",
        log_intact: "true",
        seconds_to_pass: "",
      },
    ]);
  });

  test("a task cannot start from one that some participants would meet later", async () => {
    const tasks = { types: { project: ["shop", "next"] }, startFrom: { next: "shop" } };
    const { yaml } = await shopStudy({ tasks, periods: [{ minutes: 60, tasksPerType: 2 }] });
    expect(parseStudy(yaml).problems[0].message).toContain(
      '"shop" must come before "next" for every participant',
    );
  });

  test("bots work through one with an assistant and feedback, and both exports hold their files", async () => {
    const assistant = {
      chat: { seesCode: true },
      preview: true,
      suggestions: {},
      context: { recentEdits: true },
    };
    const files = await shopStudy({
      "conditions.only": { assistant },
      "tasks.submit": { feedback: "names", untilPassed: true },
      "periods.0.minutes": 12,
    });
    await saveVersion(services, files);
    await simulate(routeFetch, { study: files.id, token: services.adminToken, participants: 3 });
    const tidy = await exported(files.id, "modes=bot");
    const attempts = tidy.table("attempts");
    expect(attempts.map((row) => [row.log_intact, row.chars_unknown])).toEqual(Array(3).fill(["true", "0"]));
    expect(
      attempts.some((row) => row.seconds_to_pass && row.tests_passed === "4" && Number(row.test_runs) > 0),
    ).toBe(true);
    expect(tidy.table("model_calls").some(({ messages }) => messages.includes("File: shop/"))).toBe(true);

    const { table } = await exported(files.id, "modes=bot&format=progsnap2");
    expect(table("MainTable").flatMap(departures)).toEqual([]);
    const closings = table("MainTable").filter((row) => row.EventType === "Project.Close");
    expect(closings).toHaveLength(3);
    for (const { ProjectID, CodeStateID } of closings) {
      const state = table("CodeStates").filter((row) => row.CodeStateID === CodeStateID);
      const final = Object.entries(tidy.files).filter(([name]) => name.startsWith(`code/${ProjectID}/`));
      expect(
        Object.fromEntries(
          state.map((row) => [`code/${ProjectID}/${row.CodeStateSection}`, row.Code.replace(/^'-/, "-")]),
        ),
      ).toEqual(Object.fromEntries(final));
    }
  });
});
