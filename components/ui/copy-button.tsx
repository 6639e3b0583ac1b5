"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { t } from "@/lib/definitions/texts/texts";
import { Button, type ButtonLook } from "./button";

const CONFIRMATION_MS = 1500;

interface CopyButtonProps extends ButtonLook {
  text: string;
  label?: string;
  onCopy?(text: string): void;
}

/** Works over plain HTTP too, where browsers withhold the clipboard API. */
export function CopyButton({
  text,
  label = t("page.copy"),
  onCopy,
  variant = "ghost",
  size = "sm",
}: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function handleClick(): Promise<void> {
    if (!(await copy(text))) return;
    setCopied(true);
    onCopy?.(text);
  }

  return (
    <Button variant={variant} size={size} onClick={handleClick}>
      {copied ? <Check className="text-success" /> : <Copy />}
      {label}
    </Button>
  );
}
