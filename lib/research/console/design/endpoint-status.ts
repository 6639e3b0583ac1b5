/** GET /api/admin/endpoints?endpoint=…: what the server would do with that setting. It never holds a key. */
export interface EndpointStatus {
  kind: "rehearsal" | "paired" | "keyless" | "unknown";
  message: string;
  /** The names that a study may use. */
  names: string[];
}
