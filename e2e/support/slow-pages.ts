import type { Browser } from "@playwright/test";

/** Runs in the page. It waits with `postTask`, which a test's fake clock leaves alone. */
function delayAtRandom() {
  const upTo = (ms: number) => scheduler.postTask(() => {}, { delay: Math.random() ** 2 * ms });

  // React queues its renders and effects by posting null to itself.
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message === null) upTo(600).then(() => post.call(this, null));
    else post.call(this, message, ...rest);
  };

  const send = window.fetch;
  window.fetch = async (...request) => {
    await upTo(400);
    return send(...request).finally(() => upTo(400));
  };
}

/** Brings out the races that would otherwise show only on a busy machine. */
export function withSlowPages(browser: Browser) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.addInitScript(delayAtRandom);
    return context;
  };
  return browser;
}
