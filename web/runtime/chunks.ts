// Code that loads on demand comes as classic scripts, which work from file://, across origins and in a
// sandbox, where import() and fetch do not. Each script files a CommonJS factory under its own file name.

type Factory = (require: (file: string) => unknown, module: { exports: unknown }) => void;

/** For each entry point, its file and then the file that holds what it imports. */
export type Manifest = Record<string, string[] | undefined>;

declare global {
  var optlabChunks: Record<string, Factory | undefined> | undefined;
  /** The folder that holds data/, where that is not the loader's. */
  var optlabDataFolder: string | undefined;
}

export const dataFileOf = (name: string) => `../data/${name}.js`;

export function payloadIn(file: string): string {
  const module = { exports: "" };
  globalThis.optlabChunks?.[file]?.(() => undefined, module);
  return module.exports;
}

export class ChunkLoader {
  private readonly factories = (globalThis.optlabChunks ??= {});
  private readonly downloads = new Map<string, Promise<void>>();
  private readonly modules = new Map<string, { exports: unknown }>();

  constructor(
    private readonly manifest: Manifest,
    private readonly folder: string,
    private readonly nonce = "",
  ) {}

  async load(entry: string): Promise<unknown> {
    const files = this.manifest[entry] ?? [];
    await Promise.all(files.filter((file) => !this.factories[file]).map((file) => this.download(file)));
    return this.require(files[0] ?? entry);
  }

  /** Data sets are scripts too, in the folder beside. */
  async loadData(name: string): Promise<string> {
    const file = dataFileOf(name);
    const elsewhere =
      /^(https?|file):/.test(globalThis.optlabDataFolder ?? "") &&
      `${globalThis.optlabDataFolder ?? ""}chunks/`;
    if (!this.factories[file])
      await this.download(file, elsewhere || this.folder).catch((error: unknown) => {
        const advice =
          this.folder === "chunks/"
            ? " These data are too large to go inside a page. Run “optlab export”, and put its data folder beside this page."
            : "";
        throw new Error((error as Error).message + advice);
      });
    return payloadIn(file);
  }

  private download(file: string, folder = this.folder): Promise<void> {
    const download =
      this.downloads.get(file) ??
      new Promise<void>((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), {
          src: folder + file,
          nonce: this.nonce,
        });
        script.onload = script.onerror = () => {
          script.remove();
          this.downloads.delete(file); // a failed one can be tried again
          if (this.factories[file]) resolve();
          else reject(new Error(`Could not load ${script.src}.`));
        };
        document.head.append(script);
      });
    this.downloads.set(file, download);
    return download;
  }

  private readonly require = (path: string): unknown => {
    const file = path.replace("./", "");
    let module = this.modules.get(file);
    if (!module) {
      this.modules.set(file, (module = { exports: {} }));
      this.factories[file]?.(this.require, module);
    }
    return module.exports;
  };
}
