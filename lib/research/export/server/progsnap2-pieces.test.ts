import { afterAll, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy, shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import { gradeNext } from "@/lib/participant/grading/server/grade-next";
import { card } from "@/lib/research/authorship/page.fixture";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { departures, EVENT_COLUMNS } from "../progsnap2/standard.fixture";
import { download, startWork } from "./export.fixture";

const services = await testServices();
afterAll(() => services.close());

const study = await seedStudy(services, { base: "demo" });
const { page, starter, submit } = await startWork(services, study);
page.type("a = (").run("r1", "", { type: "SyntaxError", message: "never closed", line: 3 });
page.type("1)").wait(5000).type("\n").show("b1", card("s1"), card("s2"));
page.log({ type: "batch_withheld", batch: "b1", reason: "repeated", suggestions: [card("s3")] });
page
  .copy("s1", "s1 = 1")
  .append("assistant_paste", "s1 = 1")
  .append("own_paste", "1")
  .chat("m1", "Why?", "Because.");
await submit();
await gradeNext(services);
const { table } = await download(services, study, "modes=pilot&format=progsnap2");
const main = table("MainTable");
const states = new Map(table("CodeStates").map(({ CodeStateID, Code }) => [CodeStateID, Code]));
const ofType = (type) => main.filter(({ EventType }) => EventType === type);

async function projectRows() {
  const files = await shopStudy({});
  await saveVersion(services, { ...files, firstStatus: "pilot" });
  const { page } = await startWorking(services, files.id);
  page.record({ type: "file_created", path: "a.py", code: "" });
  page.record({ type: "file_opened", path: "a.py" });
  page.record({ type: "file_renamed", from: "a.py", path: "b.py" });
  page.record({ type: "file_deleted", path: "b.py" });
  await page.flush();
  return (await download(services, files.id, "modes=pilot&format=progsnap2")).table("MainTable");
}

test("every kind of row has the columns and values that the standard requires", async () => {
  const rows = [...main, ...(await projectRows())];
  const types = new Set(rows.map(({ EventType }) => EventType));
  expect(Object.keys(EVENT_COLUMNS).filter((type) => !types.has(type))).toEqual([]);
  expect(rows.flatMap(departures)).toEqual([]);
  expect(departures({ ...ofType("File.Edit")[0], EditType: "" })).toEqual(["File.Edit lacks EditType"]);
});

test("rows are in order, and each id leads somewhere", () => {
  expect(main.map(({ Order }) => Number(Order))).toEqual(main.map((_, index) => index + 1));
  const times = main.map(({ ServerTimestamp }) => ServerTimestamp);
  expect(times).toEqual(times.toSorted());
  expect(new Set(main.map(({ EventID }) => EventID)).size).toBe(main.length);
  expect(main.filter(({ CodeStateID }) => !states.has(CodeStateID))).toEqual([]);
  expect(ofType("Compile.Error")[0].ParentEventID).toBe(ofType("Compile")[0].EventID);
});

test("keystrokes are summed up to each pause or run, and each row has the code of its moment", () => {
  const written = (row) => states.get(row.CodeStateID).slice(starter.length);
  expect(ofType("File.Edit").map((row) => [row.EditType, row["X-Keystrokes"], written(row)])).toEqual([
    ["Insert", "5", "a = ("],
    ["Insert", "2", "a = (1)"],
    ["Insert", "1", "a = (1)\n"],
    ["X-AssistantPaste", "1", "a = (1)\ns1 = 1"],
    ["Paste", "1", "a = (1)\ns1 = 11"],
  ]);
  expect(ofType("Run.Program").map(written)).toEqual(["a = ("]);
  expect(ofType("Submit").map(written)).toEqual(["a = (1)\ns1 = 11"]);
});

test("what was shown is an intervention, and what was withheld is not", () => {
  expect(ofType("Intervention").map((row) => row["X-Target"])).toEqual(["s1", "s2", "m1-reply"]);
});

test("every run that reached Python has a compile, so errors that are far apart are not neighbours", async () => {
  const study = await seedStudy(services, { base: "demo" });
  const { page, submit } = await startWork(services, study);
  const syntax = (message) => ({ type: "SyntaxError", message, line: 1 });
  const finished = (run, more) => {
    const result = { outcome: "error", output: [], error: null, truncated: false, durationMs: 5, ...more };
    page.wait(10).log({ type: "run_finished", run, ...result });
  };
  const started = (run) => page.wait(10).log({ type: "run_started", run, cause: "run" });
  page.run("r1", "", syntax("invalid syntax")).run("r2", "");
  page.run("r3", "", { type: "NameError", message: "x", line: 1 });
  page.run("r4", "", syntax("invalid syntax (<string>, line 1)"));
  started("r5");
  const text =
    'Traceback (most recent call last):\n  File "main.py", line 1\n    raise SyntaxError("token")\n';
  finished("r5", { error: syntax("token"), output: [{ channel: "stderr", text }] });
  started("stopped while Python was loading");
  finished("stopped while Python was loading", { outcome: "stopped", durationMs: 0 });
  const ran = started("r6").code;
  page.type("typed meanwhile");
  finished("r6", { outcome: "time_limit" });
  page.run("r7", "", syntax("invalid syntax"));
  await submit();

  const { table } = await download(services, study, "modes=pilot&format=progsnap2");
  const rows = table("MainTable");
  const compiles = rows.filter(({ EventType }) => EventType === "Compile");
  expect(compiles.map(({ CompileResult }) => CompileResult)).toEqual([
    "Error",
    ...Array(5).fill("Success"),
    "Error",
  ]);
  expect(rows.flatMap(({ ParentEventID }) => ParentEventID || [])).toEqual([
    compiles[0].EventID,
    compiles[6].EventID,
  ]);
  expect(table("CodeStates")).toContainEqual({ CodeStateID: compiles[5].CodeStateID, Code: ran });
  expect(rows.flatMap(departures)).toEqual([]);
});
