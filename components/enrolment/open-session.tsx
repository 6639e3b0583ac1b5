import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { isAppError } from "@/lib/base/shared/errors";
import { errorText, t } from "@/lib/definitions/texts/texts";
import { keepTrying } from "@/lib/participant/workspace/browser/keep-trying";
import { type Python, Session } from "@/lib/participant/workspace/browser/session";
import { Stages } from "./stages";

export function OpenSession({ participant, runner, workerUrl }: Python & { participant: string }): ReactNode {
  const [session, setSession] = useState<Session | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(
    () =>
      keepTrying(() => Session.open(participant, { runner, workerUrl }), {
        onDone: setSession,
        onFailure(error) {
          const passing = !isAppError(error, "unauthenticated");
          setProblem(`${errorText(error)} ${passing ? t("page.retrying") : ""}`);
          return passing;
        },
      }),
    [participant, runner, workerUrl],
  );

  if (session) return <Stages session={session} />;
  return (
    <main className="grid min-h-screen place-items-center px-6">
      {problem ? <Notice tone="warning">{problem}</Notice> : <Spinner label={t("page.opening")} />}
    </main>
  );
}
