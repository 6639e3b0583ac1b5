import dgram from "node:dgram";
import { constants } from "node:fs";
import net from "node:net";

/**
 * The second wall, behind the filter on Python's system calls. The parent's flags have taken away files,
 * processes and eval; Node's permissions leave the network, so it goes here.
 */
export function confineProcess(): void {
  const refuse = (): never => {
    throw new Error("The grader has no network.");
  };
  net.Socket.prototype.connect = refuse;
  net.Server.prototype.listen = refuse;
  Object.assign(dgram.Socket.prototype, { bind: refuse, connect: refuse, send: refuse });
  Object.assign(globalThis, { fetch: refuse, WebSocket: undefined });
  // Pyodide asks for the file constants in a way that the permissions forbid.
  Object.assign(process, { binding: () => ({ fs: constants }), kill: refuse });
}
