import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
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
        aria-label={t("options.heading")}
        disabled={takenOver}
        onClick={() => setDialog("options")}
      >
        <Ellipsis />
      </Button>
      {dialog === "options" && (
        <Dialog title={t("options.heading")} onClose={close}>
          <h3 className="font-medium">{t("options.resume")}</h3>
          <p className="text-[13px] text-muted">{t("options.resumeHelp")}</p>
          <CopyButton text={session.resumeLink} label={t("options.copyLink")} variant="secondary" size="md" />
          <h3 className="border-t pt-3 font-medium">{t("options.stop")}</h3>
          <p className="text-[13px] text-muted">{t("options.stopHelp")}</p>
          <Button variant="danger" onClick={() => setDialog("withdraw")}>
            {t("options.withdraw")}
          </Button>
        </Dialog>
      )}
      {dialog === "withdraw" && (
        <Dialog
          title={t("withdraw.heading")}
          onClose={close}
          actions={
            <>
              <Button onClick={close}>{t("withdraw.cancel")}</Button>
              <Button variant="danger" disabled={withdraw.busy} onClick={withdraw.run}>
                {t("withdraw.confirm")}
              </Button>
            </>
          }
        >
          <p>{t("withdraw.help")}</p>
          {withdraw.error && <Notice tone="danger">{withdraw.error}</Notice>}
        </Dialog>
      )}
    </>
  );
}
