"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { useAction } from "@/components/ui/use-action";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { BusyButton } from "../controls";
import { Box } from "../page";
import { Wordmark } from "./wordmark";

/** Takes the token out of the address, so that it is in no bookmark, history or shared screen. */
export function takeTokenFromLink(): string | null {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token ? new URLSearchParams(`token=${token.replaceAll("+", "%2B")}`).get("token") : null;
}

export function SignIn(): ReactNode {
  const router = useRouter();
  const [token, setToken] = useState("");
  const signIn = useAction(async (given: string) => {
    await adminApi.send("/login", { body: { token: given } });
    router.replace(location.pathname + location.search);
    router.refresh();
  });
  const signInByLink = useEffectEvent(() => {
    const linked = takeTokenFromLink();
    if (linked) void signIn.run(linked);
  });
  useEffect(() => {
    const listener = (): void => signInByLink();
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);

  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-5 px-4 pb-24">
      <Wordmark />
      <Box className="p-5">
        <form
          className="space-y-4"
          onSubmit={(event) => {
            event.preventDefault();
            void signIn.run(token);
          }}
        >
          <h1 className="font-semibold text-base">Sign in to the console</h1>
          <Field
            label="Console token"
            hint="It is in the link that the server prints when it starts, or in INTERJECT_ADMIN_TOKEN."
            error={signIn.error}
          >
            <Input
              type="password"
              required
              autoComplete="current-password"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          </Field>
          <BusyButton type="submit" variant="primary" className="w-full" busy={signIn.busy}>
            Sign in
          </BusyButton>
        </form>
      </Box>
    </main>
  );
}
