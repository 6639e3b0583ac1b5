import type { Cell } from "../csv";

/** Version 1.0 of the standard lets a dataset add columns and values whose names start with "X-". */
export const MAIN_COLUMNS = [
  "EventType",
  "EventID",
  "Order",
  "SubjectID",
  "ToolInstances",
  "CodeStateID",
  "ServerTimestamp",
  "AssignmentID",
  "ProblemID",
  "Attempt",
  "ExperimentalCondition",
  "ProjectID",
  "CodeStateSection",
  "EventInitiator",
  "EditType",
  "SourceLocation",
  "ParentEventID",
  "CompileResult",
  "CompileMessageType",
  "CompileMessageData",
  "ExecutionID",
  "ExecutionResult",
  "TestID",
  "Score",
  "InterventionCategory",
  "InterventionType",
  "InterventionMessage",
  "X-Keystrokes",
  "X-Target",
  "X-Detail",
  "DestinationCodeStateSection",
] as const;

export type MainRow = Partial<Record<(typeof MAIN_COLUMNS)[number], Cell>>;

export const CODE_STATE_COLUMNS = ["CodeStateID", "Code"] as const;
/** A study with a project has a row for each file of a state, and this column for its path. */
export const SECTION_COLUMN = "CodeStateSection";

export const SUBJECT_COLUMNS = [
  "SubjectID",
  "X-Arm",
  "X-Status",
  "X-Version",
  "X-Mode",
  "X-Excluded",
  "X-Rehearsal",
  "X-LogProblems",
] as const;

export const METADATA = [
  ["Property", "Value"],
  ["Version", "1.0"],
  ["IsEventOrderingConsistent", "true"],
  ["EventOrderScope", "Restricted"],
  ["EventOrderScopeColumns", "SubjectID"],
  ["CodeStateRepresentation", "Table"],
];
