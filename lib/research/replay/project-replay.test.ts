import { expect, test } from "vitest";
import { mapValues } from "@/lib/base/shared/map-values";
import { seededRandom } from "@/lib/base/shared/random";
import { editedFiles } from "@/lib/definitions/files/edited-files";
import { applyChanges } from "@/lib/definitions/files/edits";
import { snapshotOf } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { ProjectTypist } from "@/lib/definitions/files/typist.fixture";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import { charactersByAuthor } from "@/lib/research/authorship/authors";
import { followCode } from "@/lib/research/authorship/follow-code";
import { buildReplay } from "./replay";

const STARTER = { "main.py": "import a\n", "a.py": "one = 1\n", "b/c.py": "" };

/** A page's real recorder. `time` moves a second with each thing that it records. */
function recording() {
  const log = { events: [], time: 0, recorder: null };
  const clock = new ServerClock({ monotonic: () => log.time, wall: () => log.time });
  const outbox = { add: ({ stream, event, open }) => open || log.events.push({ ...event, stream }) };
  return Object.assign(log, {
    load(files) {
      log.recorder?.seal();
      log.recorder = new Recorder((log.recorder?.stream ?? 0) + 1, outbox, clock);
      log.record(snapshotOf(files, "main.py"));
    },
    record(event) {
      log.time += 1000;
      log.recorder.record(event, "p-1");
    },
    edit(keystroke) {
      log.time += 1000;
      log.recorder.edit({ attempt: "p-1", ...keystroke });
    },
    end() {
      log.recorder.seal();
      return log.events;
    },
  });
}

test("the log, the replay and each file's own log rebuild every file at every moment", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seededRandom("project", seed);
    const typist = new ProjectTypist(STARTER, random);
    const page = recording();
    page.load(STARTER);
    const moments = Array.from({ length: 130 }, () => {
      if (random() < 0.02) page.load(typist.code);
      const action = typist.next();
      if ("type" in action) page.record(action);
      else page.edit({ ...action, code: typist.code[action.path] });
      return { time: page.time, files: typist.code };
    });
    const events = page.end();
    const handedIn = typist.code;
    expect(rebuildCode(events)).toEqual({ code: handedIn, intact: true });
    expect(followCode({ starter: STARTER, handedIn, closedAt: null, events })).toMatchObject({
      code: handedIn,
      intact: true,
    });
    const replay = buildReplay({
      attempt: { id: "p-1", openedAt: 0, closedAt: null },
      task: { starter: STARTER },
      handedIn: null,
      events,
    });
    for (const { time, files } of moments)
      expect(mapValues(replay.frameAt(time).files, ({ code }) => code)).toEqual(files);
    for (const [path, log] of editedFiles(events))
      if (path in handedIn) expect(rebuildCode(log).code).toBe(handedIn[path]);
  }
});

test("text keeps its author through a move to another file, a rename, a deletion and a restore", () => {
  const page = recording();
  const files = { ...STARTER };
  const edit = (path, origin, ...changes) => {
    files[path] = applyChanges(files[path] ?? "", changes);
    page.edit({ path, origin, changes, code: files[path] });
  };
  page.load(STARTER);
  edit("a.py", "paste", [8, 0, "two = 2\n"]);
  page.record({ type: "selection_copied", path: "a.py", selections: [[8, 8]] });
  edit("b/c.py", "own_paste", [0, 0, "two = 2\n"]);
  page.record({ type: "selection_copied", path: "given.py", selections: [[0, 5]] });
  edit("b/c.py", "own_paste", [8, 0, "LIMIT"]);
  page.record({ type: "file_renamed", from: "b/c.py", path: "d.py" });
  page.record({ type: "file_deleted", path: "d.py" });
  page.record({ type: "file_created", path: "d.py", code: "two = 2\nLIMIT" });
  page.record({ type: "preview_requested", preview: "1.1", source: "message", sourceId: "reply" });
  page.record({ type: "preview_shown", preview: "1.1", code: "", files: { "e.py": "new\n" } });
  page.record({ type: "file_created", path: "e.py", code: "" });
  edit("e.py", "preview", [0, 0, "new\nmine\n"]);

  const log = { starter: STARTER, readOnly: { "given.py": "LIMIT = 3\n" }, handedIn: null, closedAt: null };
  const marked = followCode({ ...log, events: page.end() }).files;
  const nobody = { starter: 0, typed: 0, assistant: 0, pasted: 0, unknown: 0 };
  expect(mapValues(marked, charactersByAuthor)).toEqual({
    "main.py": { ...nobody, starter: 9 },
    "a.py": { ...nobody, starter: 8, pasted: 8 },
    "d.py": { ...nobody, pasted: 8, starter: 5 },
    "e.py": { ...nobody, assistant: 4, typed: 5 },
  });
});
