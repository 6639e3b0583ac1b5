import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { reportStudy } from "@/lib/research/analysis/server/report-study";
import { editYaml } from "@/lib/research/console/draft/edit-yaml";
import { saveEdit } from "@/lib/research/console/going-live/server/save-edit";
import { startWork } from "@/lib/research/export/server/export.fixture";
import { openItem } from "./open-item";
import { nextItem, nextSettlement, viewQueues } from "./queue";
import { saveItem } from "./save-item";

const codes = (...ids) => Object.fromEntries(ids.map((id) => [id, {}]));
export const VARIABLES = {
  safety: { unit: "solution", codes: codes("safe", "unsafe", "NA") },
  state: { unit: "stretch", coders: 1, codes: codes("reading", "writing") },
  stuck: { unit: "moment", coders: 1, codes: codes("yes") },
  intent: { unit: "message", coders: 1, codes: codes("why", "fix") },
};
export const DESIGN = {
  conditions: { baseline: { assistant: {} }, helped: { assistant: {} } },
  arms: { alone: { conditions: ["baseline"] }, assisted: { conditions: ["helped"] } },
  periods: [{ minutes: 5, tasksPerType: 1 }],
};

export const numberOf = ({ shown }) => Number(shown.solution.at(-1));

/** Studies with a codebook, and people who code them. */
export function codingOn(services) {
  async function edit(studyId, changes) {
    const { yaml, taskFiles } = await loadVersion(services, studyId);
    const edits = Object.entries(changes).map(([path, value]) => ({ path: path.split("."), value }));
    return (await saveEdit(services, { yaml: editYaml(yaml, edits), tasks: taskFiles })).warnings;
  }

  /** Each attempt lasts 20 seconds, and its code ends with its number. Only the first has messages. */
  async function work(studyId, number) {
    const { page, submit, ...started } = await startWork(services, studyId);
    if (number === 0) page.chat("m1", "Why?", "Because.").chat("m2", "Fix it", "No.");
    page.append("typed", `# ${number}`).wait(number === 0 ? 17_900 : 19_900);
    await submit();
    return started;
  }

  /** The codebook is written after the data is in. */
  async function codedStudy(participants, more = {}) {
    const studyId = await seedStudy(services, { base: "demo", changes: { ...DESIGN, ...more } });
    const people = [];
    for (let number = 0; number < participants; number++) people.push(await work(studyId, number));
    await edit(studyId, { coding: { variables: VARIABLES } });
    return { studyId, people };
  }

  function person(studyId, name, { desk = "items", mode = "pilot" } = {}) {
    const who = { studyId, actor: { id: `id-${name}`, name } };
    const self = {
      next: async (variable, after?) =>
        (await (desk === "items" ? nextItem : nextSettlement)(services, { ...who, variable, mode, after }))
          .id,
      open: (id) => openItem(services, { ...who, desk, id }),
      save: (id, answer) =>
        saveItem(services, { ...who, desk, id }, { revision: 0, note: "", finished: true, ...answer }),
      queues: () => viewQueues(services, { ...who, mode }),
      /** Goes through the queue. */
      async code(variable, marksOf, most = Infinity) {
        const ids = [];
        for (
          let id = await self.next(variable);
          id;
          id = ids.length < most && (await self.next(variable, id))
        ) {
          const item = await self.open(id);
          await self.save(id, { revision: item.revision, marks: marksOf(item) });
          ids.push(id);
        }
        return ids;
      },
    };
    return self;
  }

  const report = (studyId) => reportStudy(services, { studyId, mode: "pilot" });
  const statusesOf = async (studyId) => (await report(studyId)).coding[0].statuses;

  return { edit, work, codedStudy, person, report, statusesOf };
}
