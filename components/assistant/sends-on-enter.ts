import { belongsToInputMethod, type ComposingKey } from "@/components/ui/input-method";

export function sendsOnEnter(event: ComposingKey & Pick<KeyboardEvent, "key" | "shiftKey">): boolean {
  return event.key === "Enter" && !event.shiftKey && !belongsToInputMethod(event);
}
