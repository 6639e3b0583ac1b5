import { CalendarPlus } from "lucide-react";
import type { ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { useClock } from "@/components/workspace/use-clock";
import { pageLanguage, t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { calendarEntry } from "@/lib/participant/workspace/calendar-entry";
import { CompletionCode, EarlierCodes } from "./completion-code";
import { ReturnLink } from "./return-link";
import { SessionSheet } from "./session-sheet";

const MINUTE_MS = 60_000;

interface WaitingProps {
  session: Session;
  stage: StageOf<"wait">;
}

function when(time: number): string {
  return new Date(time).toLocaleString(pageLanguage(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** The page between two sessions. */
export function Waiting({ session, stage }: WaitingProps): ReactNode {
  const isOpen = useClock(session, (now) => now >= stage.opensAt);
  const start = useAction(() => session.advance(stage.id));
  const { codes, sessions: count } = stage;
  const closes = when(stage.returnBy);

  if (isOpen) {
    return (
      <SessionSheet key="open" session={session} heading={t("session.welcome")}>
        <p>{t("session.open", { number: codes.length + 1, count, closes })}</p>
        {start.error && <Notice tone="danger">{start.error}</Notice>}
        <Button variant="primary" size="lg" disabled={start.busy} onClick={start.run}>
          {t("session.start")}
        </Button>
        <EarlierCodes codes={codes} />
        <ReturnLink url={stage.returnUrl} variant="secondary" />
      </SessionSheet>
    );
  }
  // Rounded up, so that someone who comes at the time shown finds it open.
  const opensAt = Math.ceil(stage.opensAt / MINUTE_MS) * MINUTE_MS;
  return (
    <SessionSheet
      key="waiting"
      session={session}
      heading={t("session.done", { number: codes.length, count })}
    >
      <p>{t("session.opens", { opens: when(opensAt), closes })}</p>
      <WayBack session={session} opensAt={opensAt} />
      <CompletionCode code={codes.at(-1) ?? ""} session={codes.length} />
      <EarlierCodes codes={codes.slice(0, -1)} />
      <ReturnLink url={stage.returnUrl} />
    </SessionSheet>
  );
}

function WayBack({ session, opensAt }: { session: Session; opensAt: number }): ReactNode {
  const { title, participant, serverTime } = session.state.getState().view;
  const link = session.resumeLink;
  const entry = calendarEntry({
    id: `${participant}-${opensAt}`,
    title,
    link,
    start: opensAt,
    now: serverTime,
  });
  return (
    <section className="space-y-2 rounded-lg border border-accent/30 p-4">
      <h2 className="font-semibold">{t("session.link")}</h2>
      <p className="text-[13px] text-muted">{t("session.linkHelp")}</p>
      <Input
        readOnly
        aria-label={t("session.link")}
        value={link}
        className="font-mono"
        onFocus={({ target }) => target.select()}
      />
      <div className="flex flex-wrap gap-2">
        <CopyButton text={link} label={t("session.copyLink")} variant="secondary" size="md" />
        <a
          download="session.ics"
          href={`data:text/calendar;charset=utf-8,${encodeURIComponent(entry)}`}
          className={buttonClass()}
        >
          <CalendarPlus /> {t("session.calendar")}
        </a>
      </div>
    </section>
  );
}
