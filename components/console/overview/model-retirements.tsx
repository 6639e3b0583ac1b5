"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Finding } from "@/lib/research/console/going-live/live-checks";
import { useApi } from "@/lib/research/console/shared/browser/api";
import { useStudy } from "../study-context";

export function ModelRetirements(): ReactNode {
  const { path, status, version } = useStudy();
  const isOpen = status === "pilot" || status === "live";
  // It asks the providers, so it is not polled. The version is in the key so that a save asks again.
  const { data } = useApi<Finding[]>(isOpen ? `${path}/retirements?version=${version}` : null, {
    revalidateOnFocus: false,
  });
  return data?.map(({ message }) => (
    <Notice key={message} tone="warning">
      {message}
    </Notice>
  ));
}
