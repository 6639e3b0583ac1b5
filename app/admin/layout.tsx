import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ConsoleFrame } from "@/components/console/shell/console-frame";
import { SignIn } from "@/components/console/shell/sign-in";
import { isResearcher } from "@/lib/base/http/console-auth";
import { getServices } from "@/lib/base/services/services";

export const metadata: Metadata = { title: "Interject console" };

/** Only chooses what to show. The data is guarded by the routes that serve it. */
export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const requestHeaders = await headers();
  return isResearcher(getServices(), requestHeaders) ? <ConsoleFrame>{children}</ConsoleFrame> : <SignIn />;
}
