/** One message of a prompt, as it is sent to a model. */
export interface PromptMessage {
  role: "system" | "user" | "assistant";
  content: string;
}
