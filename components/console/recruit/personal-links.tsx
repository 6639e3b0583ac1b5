"use client";

import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { useAction } from "@/components/ui/use-action";
import { counted } from "@/lib/base/shared/counted";
import type { Paged } from "@/lib/base/shared/paging";
import {
  type AddedInvitations,
  type InvitationRow,
  idColumnsOf,
  isNameColumn,
  type ListCheck,
  type ListUpload,
  MAX_LIST_CHARACTERS,
} from "@/lib/research/console/recruit/invitation-list";
import { invitationLink } from "@/lib/research/console/recruit/recruitment-presets";
import { adminApi, useApi } from "@/lib/research/console/shared/browser/api";
import { readChosenFile } from "@/lib/research/console/tasks/browser/files";
import { FileButton, FormDialog, IconButton } from "../controls";
import { EmptyState, ErrorNotice, Loaded, Section } from "../page";
import { Pager, SearchBox } from "../paged";
import { StatusBadge } from "../status-badge";
import { useStudy } from "../study-context";
import { type ChosenList, checkList, ListDialog } from "./list-dialog";

export function PersonalLinks(): ReactNode {
  const { path, study } = useStudy();
  const [view, setView] = useState({ search: "", page: 1 });
  const [revoking, revoke] = useState<InvitationRow | "all" | null>(null);
  const list = `${path}/invitations`;
  const query = useApi<Paged<InvitationRow>>(
    `${list}?${new URLSearchParams({ search: view.search, page: String(view.page) })}`,
    { keepPreviousData: true },
  );
  const [asking, askAbout] = useState<ChosenList>();
  const [added, setAdded] = useState<AddedInvitations>();
  async function addLinks(body: ListUpload): Promise<void> {
    setAdded(await adminApi.json<AddedInvitations>(list, { body }));
    await query.mutate();
  }
  const upload = useAction(async (file: File) => {
    setAdded(undefined);
    const body = { file: file.name, text: await readChosenFile(file, MAX_LIST_CHARACTERS) };
    const columns = idColumnsOf(body);
    const hasChoice = columns.headings.some((heading) => heading !== columns.usual && !isNameColumn(heading));
    if (hasChoice || needsAttention(await checkList(list, body))) askAbout({ ...body, ...columns });
    else await addLinks(body);
  });
  async function revokeLinks(): Promise<void> {
    await adminApi.send(revoking === "all" ? list : `${list}/${revoking?.token}`, { method: "DELETE" });
    setAdded(undefined);
    await query.mutate();
  }
  const hasLinks = view.search !== "" || (query.data?.total ?? 0) > 0;

  const actions = (
    <>
      {hasLinks && (
        <>
          <SearchBox
            label="Find a person"
            value={view.search}
            onChange={(search) => setView({ search, page: 1 })}
          />
          <Button onClick={() => revoke("all")}>Revoke unused</Button>
          <a href={`/api/admin${list}/links`} download className={buttonClass()}>
            <Download /> Download links
          </a>
        </>
      )}
      <FileButton
        label="Upload a list"
        accept=".csv,.tsv,.txt"
        busy={upload.busy}
        onFiles={([file]) => upload.run(file)}
      />
    </>
  );
  return (
    <Section
      title="Personal links"
      description="Each link admits one live participant. Interject does not send email: download the links with your list’s columns for a mail merge."
      actions={actions}
    >
      <ErrorNotice error={upload.error} />
      {added && <Notice tone="success">{describeUpload(added)}</Notice>}
      {hasLinks && study.recruitment.access === "open" && (
        <Notice>The open link works too. To allow only these, set Access to “invitation” above.</Notice>
      )}
      <Loaded query={query}>
        {({ rows, total }) => (
          <>
            {rows.length > 0 ? (
              <LinkTable rows={rows} onRevoke={revoke} />
            ) : (
              <EmptyState title={hasLinks ? "Nobody matches" : "No personal links yet"}>
                Upload a CSV with a column headed id, email or name, or a text file with one person on each
                line.
              </EmptyState>
            )}
            <Pager page={view.page} total={total} onPage={(page) => setView({ ...view, page })} />
          </>
        )}
      </Loaded>
      {asking && (
        <ListDialog path={list} list={asking} onSubmit={addLinks} onClose={() => askAbout(undefined)} />
      )}
      {revoking && (
        <FormDialog
          danger
          title={revoking === "all" ? "Revoke every unused link?" : "Revoke this link?"}
          submit="Revoke"
          onSubmit={revokeLinks}
          onClose={() => revoke(null)}
        >
          <p className="wrap-break-word">
            {revoking === "all" ? "Everyone who has not started" : revoking.label} will be removed from the
            list, along with their details. If you upload them again, they get a different link.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

function needsAttention({ clashes, warnings }: ListCheck): boolean {
  return clashes.length + warnings.length > 0;
}

function describeUpload({ added, known, repeats, column }: AddedInvitations): string {
  return [
    `Made ${counted(added, "link")}${column ? ` from the column “${column}”` : ""}.`,
    known > 0 && `${counted(known, "person", "people")} already had a link, which still works.`,
    repeats > 0 && `Left out ${counted(repeats, "repeated row")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function LinkTable({
  rows,
  onRevoke,
}: {
  rows: InvitationRow[];
  onRevoke(row: InvitationRow): void;
}): ReactNode {
  const { id } = useStudy();
  return (
    <Table aria-label="Personal links" className="[&_tbody_:is(td,th)]:py-1!">
      <thead>
        <tr>
          <th>Person</th>
          <th>Link</th>
          <th>Status</th>
          <th className="w-0">
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const link = invitationLink(location.origin, id, row.token);
          return (
            <tr key={row.token}>
              <th scope="row" className="max-w-72 truncate">
                {row.label}
              </th>
              <td className="font-mono text-muted text-xs">{link}</td>
              <td>
                {row.status ? (
                  <StatusBadge status={row.status} />
                ) : (
                  <span className="text-muted">Unused</span>
                )}
              </td>
              <td>
                <div className="flex">
                  <CopyButton text={link} />
                  {!row.status && (
                    <IconButton label={`Revoke the link of ${row.label}`} onClick={() => onRevoke(row)}>
                      <Trash2 />
                    </IconButton>
                  )}
                </div>
              </td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
