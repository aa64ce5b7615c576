export const TASK = /^(ThreadControllerImpl::|ThreadPool_)RunTask$/;

/** Traces Chromium during `work`. `find` gives the events whose thread and name match; their times are in µs. */
export async function traced(page, categories, work) {
  const chromium = page.context().browser();
  await chromium.startTracing(page, { categories });
  const value = await work();
  const events = JSON.parse(await chromium.stopTracing()).traceEvents;
  const threadOf = ({ pid, tid }) => `${pid}:${tid}`;
  const threads = new Map(
    events.filter(({ name }) => name === "thread_name").map((event) => [threadOf(event), event.args.name]),
  );
  const find = (thread, name) =>
    events.filter((event) => name.test(event.name) && thread.test(threads.get(threadOf(event))));
  return { value, find };
}
