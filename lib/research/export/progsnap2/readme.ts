import type { About } from "../piece";

export function readme({ studyId, modes, release, startedAt }: About): string {
  return `# ${studyId} in ProgSnap2

Exported by Interject ${release} at ${new Date(startedAt).toISOString()}. Modes: ${modes.join(", ")}.
\`LinkTables/Subject.csv\` gives each participant's arm and mode, whether they are excluded, and in
\`X-LogProblems\` anything that is wrong with their events.

| Column | Holds |
|---|---|
| \`SubjectID\` | The participant's pseudonym |
| \`AssignmentID\`, \`ProblemID\` | The period and the task |
| \`ExperimentalCondition\` | The condition |
| \`ServerTimestamp\` | When it happened, on the server's clock |
| \`X-Keystrokes\` | The changes that one \`File.Edit\` sums up |
| \`X-Target\` | The suggestion, message or completion concerned |
| \`X-Detail\` | A run's exception, a message's text, an answer, or how an attempt ended |

| \`EventType\` | Is |
|---|---|
| \`Project.Open\`, \`Project.Close\` | An attempt's start and end. \`ProjectID\` is its id in the tidy export |
| \`File.Open\` | A page load showing the code |
| \`File.Focus\`, \`File.Create\`, \`File.Rename\`, \`File.Delete\` | What was done with the files of a project |
| \`File.Edit\` | Changes of one kind with no pause of a second between them, timed at the last. \`EditType\` may be \`X-AssistantPaste\`, \`X-Preview\`, \`X-Agent\` or \`X-Autocomplete\` |
| \`Run.Program\` | A finished run. One that was stopped is a \`Timeout\` |
| \`Compile\` | Python reading the code for a run, with \`Success\` or \`Error\`. Submit runs the code too |
| \`Compile.Error\` | The syntax error of a failed compile. One that the running program raises is only a \`Run.Program\` error |
| \`Submit\`, \`Run.Test\` | An attempt's score and hidden tests, also after a time-out or a skip. The code state is the one scored. A \`TestID\` is unique within its \`ProblemID\`. A submission for feedback has the detail \`feedback\`, and a test of Run tests starts with \`visible:\` |
| \`Intervention\` | A suggestion, chat reply, preview or completion that was shown |
| \`X-Interaction.<kind>\` | What the participant did with the assistant, such as \`expand\`, \`copy\` or \`message\` |

In a study with a project, \`CodeStates.csv\` has a row for each editable file of a state, with its path in
\`CodeStateSection\`.

Text that starts with \`=\`, \`+\`, \`-\` or \`@\` has an apostrophe put before it, so that no spreadsheet runs it.
The tidy export has every keystroke, the exact text, and what was requested but never shown.
`;
}
