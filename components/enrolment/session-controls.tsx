import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { ModeBadges } from "./mode-badges";
import { SaveStatus } from "./save-status";

/** The right end of the bar, at every stage. */
export function SessionControls({ session }: { session: Session }): ReactNode {
  const { view, takenOver } = useStore(session.state);
  const [dialog, setDialog] = useState<"options" | "withdraw" | null>(null);
  const withdraw = useAction(() => session.withdraw());
  const close = (): void => setDialog(null);
  const badges = <ModeBadges mode={view.mode} rehearsal={view.rehearsal} />;
  if (view.stage.kind === "ended") return badges;

  return (
    <>
      {badges}
      <SaveStatus session={session} />
      <Button
        variant="ghost"
        size="sm"
        aria-label="Options"
        disabled={takenOver}
        onClick={() => setDialog("options")}
      >
        <Ellipsis />
      </Button>
      {dialog === "options" && (
        <Dialog title="Options" onClose={close}>
          <h3 className="font-medium">Continue in another browser</h3>
          <p className="text-[13px] text-muted">
            Your resume link opens your work in any browser, so keep it to yourself. A running clock does not
            stop.
          </p>
          <CopyButton text={session.resumeLink} label="Copy resume link" variant="secondary" size="md" />
          <h3 className="border-t pt-3 font-medium">Stop taking part</h3>
          <p className="text-[13px] text-muted">You can withdraw at any time, and need not say why.</p>
          <Button variant="danger" onClick={() => setDialog("withdraw")}>
            Withdraw…
          </Button>
        </Dialog>
      )}
      {dialog === "withdraw" && (
        <Dialog
          title="Withdraw from the study?"
          onClose={close}
          actions={
            <>
              <Button onClick={close}>Stay</Button>
              <Button variant="danger" disabled={withdraw.busy} onClick={withdraw.run}>
                Withdraw
              </Button>
            </>
          }
        >
          <p>This ends your session, and you cannot come back to it.</p>
          {withdraw.error && <Notice tone="danger">{withdraw.error}</Notice>}
        </Dialog>
      )}
    </>
  );
}
