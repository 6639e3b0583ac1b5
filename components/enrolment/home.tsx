import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Wordmark } from "@/components/console/shell/wordmark";

const WAYS_IN = [
  {
    href: "/s/demo",
    title: "Take the five-minute tour",
    text: "Two small Python tasks beside an assistant that offers help without being asked.",
  },
  {
    href: "/admin",
    title: "Open the console",
    text: "Design a study, recruit participants and export the data. You need this server's token to sign in.",
  },
];

export function Home(): ReactNode {
  return (
    <main className="mx-auto flex min-h-screen max-w-xl flex-col justify-center gap-6 px-6 py-12">
      <Wordmark />
      <h1 className="font-semibold text-3xl leading-tight tracking-tight">
        Controlled studies of proactive AI coding assistants
      </h1>
      <div className="divide-y overflow-hidden rounded-xl border bg-surface">
        {WAYS_IN.map(({ href, title, text }) => (
          <a
            key={href}
            href={href}
            className="flex items-center gap-4 px-5 py-4 -outline-offset-2 hover:bg-sunken"
          >
            <span className="flex-1 space-y-0.5">
              <span className="block font-medium">{title}</span>
              <span className="block text-[13px] text-muted">{text}</span>
            </span>
            <ArrowRight aria-hidden className="size-4 text-accent" />
          </a>
        ))}
      </div>
      <p className="text-[13px] text-muted">
        Here to take part in a study? Please use the link that you were sent.
      </p>
    </main>
  );
}
