import { ChevronLeft, ChevronRight, Search } from "lucide-react";
import type { ReactNode } from "react";
import { Input } from "@/components/ui/field";
import { PAGE_SIZE } from "@/lib/base/shared/paging";
import { IconButton } from "./controls";

interface PagerProps {
  page: number;
  total: number;
  onPage(page: number): void;
}

export function Pager({ page, total, onPage }: PagerProps): ReactNode {
  const last = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (last === 1 && page === 1) return null;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-1 text-muted text-xs tabular-nums">
      <span className="mr-2">
        Page {page} of {last}
      </span>
      <IconButton
        label="Previous page"
        disabled={page === 1}
        onClick={() => onPage(Math.min(page - 1, last))}
      >
        <ChevronLeft />
      </IconButton>
      <IconButton label="Next page" disabled={page >= last} onClick={() => onPage(page + 1)}>
        <ChevronRight />
      </IconButton>
    </nav>
  );
}

interface SearchBoxProps {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactNode {
  return (
    <div className="relative w-64">
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        className="pl-8"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
