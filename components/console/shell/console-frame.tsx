"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { SWRConfig } from "swr";
import { Button, buttonClass } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import { isAppError } from "@/lib/base/shared/errors";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { JobsUnderWay } from "./jobs-under-way";
import { takeTokenFromLink } from "./sign-in";
import { Wordmark } from "./wordmark";

export function ConsoleFrame({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const signOut = useAction(async () => {
    await adminApi.send("/login", { method: "DELETE" });
    location.reload();
  });
  useEffect(() => void takeTokenFromLink(), []);
  const showSignInIfLapsed = (error: unknown): void => {
    if (isAppError(error, "unauthenticated")) router.refresh();
  };

  return (
    <SWRConfig value={{ onError: showSignInIfLapsed, errorRetryInterval: 2000 }}>
      <header className="bg-surface">
        <div className="mx-auto flex h-12 max-w-7xl items-center gap-3 px-6">
          <Link href="/admin" prefetch={false} className="flex">
            <Wordmark />
          </Link>
          <Link href="/admin" prefetch={false} className={buttonClass({ variant: "ghost" })}>
            Studies
          </Link>
          <span role="alert" className="ml-auto text-danger text-xs">
            {signOut.error}
          </span>
          <JobsUnderWay />
          <Button variant="ghost" onClick={() => signOut.run()}>
            Sign out
          </Button>
        </div>
      </header>
      {children}
    </SWRConfig>
  );
}
