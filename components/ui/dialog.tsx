"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { t } from "@/lib/definitions/texts/texts";
import { Button } from "./button";
import { useEscapeOnTop } from "./use-escape-on-top";

interface DialogProps {
  title: string;
  /** Without it, only one of the actions can close the dialog. */
  onClose?(): void;
  /** Buttons for the foot, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  /** Puts the focus somewhere once it has closed, instead of on what opened it. */
  returnFocus?(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, actions, wide, returnFocus, children }: DialogProps): ReactNode {
  // Radix returns the focus only to a Trigger of its own.
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  useEscapeOnTop(onClose);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 bg-black/40" />
        <Radix.Content
          aria-describedby={undefined}
          onEscapeKeyDown={(event) => event.preventDefault()}
          onCloseAutoFocus={() => (returnFocus ? returnFocus() : opener?.focus())}
          className={clsx(
            "fixed top-1/2 left-1/2 z-50 flex max-h-[88vh] w-[92vw] -translate-1/2 flex-col rounded-xl border bg-surface shadow-xl outline-none",
            wide ? "max-w-2xl" : "max-w-md",
          )}
        >
          <Radix.Title className="px-5 pt-4 pr-12 font-semibold text-base">{title}</Radix.Title>
          <div className="space-y-3 overflow-y-auto px-5 pt-3 pb-4">{children}</div>
          {actions && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{actions}</div>}
          {onClose && (
            <Radix.Close asChild>
              <Button
                variant="ghost"
                size="sm"
                aria-label={t("page.close")}
                className="absolute top-3.5 right-3"
              >
                <X />
              </Button>
            </Radix.Close>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
