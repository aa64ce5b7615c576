/** Gives a data set as a payload. */
export type FetchData = (name: string) => Promise<string>;

/** Fetches each data set once, one at a time and in the order asked, and hands it on. One that fails can be asked for again. */
export function provider(
  fetchData: FetchData,
  shelve: (name: string, payload: string) => Promise<unknown>,
): (name: string) => Promise<void> {
  const asked = new Map<string, Promise<void>>();
  let queue: Promise<unknown> = Promise.resolve();
  return (name) => {
    const known = asked.get(name);
    if (known) return known;
    const providing = queue.then(async () => {
      await shelve(name, await fetchData(name));
    });
    asked.set(name, providing);
    queue = providing.catch(() => asked.delete(name));
    return providing;
  };
}
