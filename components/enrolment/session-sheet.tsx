import type { ComponentProps, ReactNode } from "react";
import { useStore } from "zustand";
import { Notice } from "@/components/ui/notice";
import { t } from "@/lib/definitions/texts/texts";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { SessionControls } from "./session-controls";
import { Sheet } from "./sheet";

type SessionSheetProps = { session: Session } & Omit<ComponentProps<typeof Sheet>, "title" | "aside">;

export function SessionSheet({ session, children, ...props }: SessionSheetProps): ReactNode {
  const { title, timeRanOut } = useStore(session.state, ({ view }) => view);
  return (
    <Sheet title={title} aside={<SessionControls session={session} />} {...props}>
      {timeRanOut && <Notice tone="warning">{t("time.wasUp")}</Notice>}
      {children}
    </Sheet>
  );
}
