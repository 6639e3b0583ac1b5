// What version 1.0 of ProgSnap2 requires, from src/progsnap2/spec/versions/ in CSSPLICE/ProgSnapToolkit.

const ALWAYS = ["EventType", "EventID", "CodeStateID", "SubjectID", "ToolInstances"];
const IN_ANY_ROW = [
  "Order",
  "ServerTimestamp",
  "AssignmentID",
  "ProblemID",
  "Attempt",
  "ExperimentalCondition",
];

/** For each event type that we write: its required columns, then the others that it may fill. */
export const EVENT_COLUMNS = {
  "Project.Open": [["ProjectID"], []],
  "Project.Close": [["ProjectID"], []],
  "File.Open": [["CodeStateSection"], ["EventInitiator"]],
  "File.Focus": [["CodeStateSection"], ["EventInitiator"]],
  "File.Create": [["CodeStateSection"], ["EventInitiator"]],
  "File.Delete": [["CodeStateSection"], ["EventInitiator"]],
  "File.Rename": [["CodeStateSection", "DestinationCodeStateSection"], ["EventInitiator"]],
  "File.Edit": [
    ["CodeStateSection", "EditType"],
    ["EventInitiator", "SourceLocation", "ParentEventID"],
  ],
  Compile: [["CodeStateSection", "CompileResult"], ["EventInitiator"]],
  "Compile.Error": [
    ["ParentEventID", "CodeStateSection", "CompileMessageType", "CompileMessageData", "SourceLocation"],
    [],
  ],
  Submit: [[], ["ExecutionID", "Score"]],
  "Run.Program": [["ExecutionResult"], ["ExecutionID", "Score"]],
  "Run.Test": [["ExecutionID", "TestID", "ExecutionResult"], ["Score"]],
  Intervention: [["EventInitiator", "InterventionCategory", "InterventionType", "InterventionMessage"], []],
};

const VALUES = {
  EventInitiator: /^(User(Direct|Indirect)Action|ToolReaction|ToolTimedEvent)$/,
  EditType: /^(Insert|Delete|Replace|Move|Paste|Undo|Redo|Refactor|Reset|GenericEdit|X-.+)$/,
  CompileResult: /^(Success|Warning|Error)$/,
  ExecutionResult: /^(Success|Timeout|Error|TestFailed)$/,
  InterventionCategory: /^(Feedback|Hint|CodeHighlight|CodeChange|EarnedGrade)$/,
  ServerTimestamp: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?[+-]\d{4}$/,
};

/** How a row of the main table departs from the standard. */
export function departures(row: Record<string, string>): string[] {
  const type = row.EventType;
  const columns = type.startsWith("X-") ? [[], []] : EVENT_COLUMNS[type];
  if (!columns) return [`unknown type ${type}`];
  const required = [...ALWAYS, ...columns[0]];
  const allowed = [...required, ...IN_ANY_ROW, ...columns[1]];
  const filled = Object.keys(row).filter((column) => row[column] !== "" && !column.startsWith("X-"));
  return [
    ...required.filter((column) => !row[column]).map((column) => `${type} lacks ${column}`),
    ...filled.filter((column) => !allowed.includes(column)).map((column) => `${type} has ${column}`),
    ...filled
      .filter((column) => VALUES[column]?.test(row[column]) === false)
      .map((column) => `${column} is ${row[column]}`),
  ];
}
