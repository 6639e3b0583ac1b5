import { once } from "node:events";
import net from "node:net";
import { setTimeout as delay } from "node:timers/promises";

/** A proxy whose connections share one download rate. Unlike the browser's own throttle, it also covers workers. */
export async function startSlowLink(target: string, bitsPerSecond: number) {
  let freeAt = 0;
  let bytes = 0;
  const server = net.createServer(async (near) => {
    const far = net.connect(Number(new URL(target).port), "127.0.0.1");
    near
      .on("error", () => {})
      .on("close", () => far.destroy())
      .pipe(far);
    try {
      for await (const chunk of far) {
        freeAt = Math.max(freeAt, performance.now() - 20) + (chunk.length * 8000) / bitsPerSecond;
        await delay(Math.max(0, freeAt - performance.now()));
        bytes += chunk.length;
        near.write(chunk);
      }
    } catch {
      // The browser closed the connection.
    }
    near.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as net.AddressInfo).port}`,
    bytes: () => bytes,
    close: () => void server.close(),
  };
}
