import { expect, it } from "vitest";
import { parse } from "yaml";
import { recruitmentSchema } from "@/lib/definitions/study/schema/recruitment";
import { identityInLink, returnUrl } from "@/lib/participant/protocol/link";
import { editYaml } from "../draft/edit-yaml";
import { checkRecruitment, worstVerdict } from "../going-live/live-checks";
import { NO_SERVICE, PRESETS, presetEdits, presetValues, studyLink } from "./recruitment-presets";

const [PROLIFIC, SONA, QUALTRICS] = PRESETS;
const FILE = "recruitment:\n  cap: 40 # From the power analysis.\n";
const apply = (preset, values = {}, yaml = FILE) =>
  editYaml(yaml, presetEdits(preset, values, parse(yaml).recruitment));
const reopen = (preset, yaml) => presetValues(preset, parse(yaml).recruitment);
const settingsOf = (yaml) => recruitmentSchema.parse(parse(yaml).recruitment);

it.each([
  {
    preset: PROLIFIC,
    values: { completed: "https://app.prolific.com/submissions/complete?cc=C1DONE", screenedOut: " C2OUT " },
    query: "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
    back: "https://app.prolific.com/submissions/complete?cc=C1DONE",
  },
  {
    preset: SONA,
    values: {
      completed:
        "https://u.sona-systems.com/webstudy_credit.aspx?experiment_id=9&credit_token=ab&survey_code=XXXX",
    },
    query: "survey_code=%SURVEY_CODE%",
    back: "https://u.sona-systems.com/webstudy_credit.aspx?experiment_id=9&credit_token=ab&survey_code=Id7",
  },
  {
    preset: QUALTRICS,
    values: { completed: "https://u.qualtrics.com/jfe/form/SV_1" },
    query: "response_id=$\u007be://Field/ResponseID}",
    back: "https://u.qualtrics.com/jfe/form/SV_1?response_id=Id7",
  },
])("takes a participant from $preset.name and back", ({ preset, values, query, back }) => {
  const settings = settingsOf(apply(preset, values));
  const link = studyLink("https://lab.test", "pairs", settings);
  expect(link).toBe(`https://lab.test/s/pairs?${query}`);
  const visit = (url) => identityInLink(settings, Object.fromEntries(new URL(url).searchParams));
  expect(visit(link).id).toBeNull();
  const identity = visit(link.replace(/=[^&]+/g, "=Id7"));
  expect(returnUrl(settings.returnUrls.completed, identity, settings.completionCode ?? null)).toBe(back);
  expect(worstVerdict(checkRecruitment(settings))).toBe("passed");
});

it("gives each Prolific outcome its own code", () => {
  expect(
    settingsOf(apply(PROLIFIC, { completed: "A", screenedOut: "B", noConsent: "C" })).returnUrls,
  ).toMatchObject({
    screenedOut: "https://app.prolific.com/submissions/complete?cc=B",
    noConsent: "https://app.prolific.com/submissions/complete?cc=C",
  });
});

it("leaves nothing of the last service behind, and keeps the rest of the file", () => {
  const prolific = apply(PROLIFIC, { completed: "A", screenedOut: "B" });
  expect(apply(SONA, {}, prolific)).toBe(`${FILE}  capCounts: completed\n  idParameter: survey_code\n`);
  expect(apply(NO_SERVICE, {}, prolific)).toBe(FILE);
});

it.each([
  ["neither a Prolific code", PROLIFIC, "https://app.prolific.com/studies/1"],
  ["needs the completion code", PROLIFIC, " "],
  ["server-side URL", SONA, "https://u.sona-systems.com/services/SonaAPI.svc/WebstudyCredit?experiment_id=9"],
  ["is not a link", QUALTRICS, "u.qualtrics.com/jfe/form/SV_1"],
])("refuses what was pasted, saying: %s", (cause, preset, completed) => {
  expect(() => apply(preset, { completed })).toThrow(cause);
});

const CODES = { completed: "007", screenedOut: "B", noConsent: "C", incomplete: "D" };

it("reopens Prolific with its codes, and changes only the one that was edited", () => {
  const saved = apply(PROLIFIC, CODES);
  expect(reopen(PROLIFIC, saved)).toEqual(CODES);
  expect(reopen(SONA, saved)).toEqual({});
  expect(apply(PROLIFIC, { ...CODES, noConsent: "E" }, saved)).toBe(saved.replace("cc=C", "cc=E"));
  expect(
    settingsOf(apply(PROLIFIC, { ...CODES, noConsent: "" }, saved)).returnUrls.noConsent,
  ).toBeUndefined();
});

it.each([
  [PROLIFIC, "  idParameter: PROLIFIC_PID\n"],
  [SONA, "  idParameter: survey_code\n"],
  [QUALTRICS, "  idParameter: response_id\n"],
  [NO_SERVICE, "  access: invitation\n"],
])("reopening $name and applying it keeps settings that were made by hand", (preset, line) => {
  const byHand = `${FILE}${line}  keepParameters: [wave]
  completionCode: DONE
  returnUrls:
    completed: https://lab.test/done?wave={{wave}} # Our own page.
    screenedOut: https://lab.test/sorry
    incomplete: https://lab.test/left
`;
  expect(apply(preset, reopen(preset, byHand), byHand)).toBe(byHand);
});

it("keeps the placeholders of a link that is edited", () => {
  const { returnUrls } = settingsOf(
    apply(QUALTRICS, { completed: "https://q.test/f?response_id={{id}}&c={{code}}" }),
  );
  expect(returnUrls.completed).toBe("https://q.test/f?c={{code}}&response_id={{id}}");
});
