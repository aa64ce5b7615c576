/** Starts an Emscripten module from bytes that are already at hand. */
export async function instantiate<Module>(
  factory: (options: unknown) => Promise<Module>,
  bytes: ArrayBuffer,
): Promise<Module> {
  const compiled = await WebAssembly.compile(bytes);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) => {
      WebAssembly.instantiate(compiled, imports).then(receive, reject);
    };
    factory({ instantiateWasm }).then(resolve, reject);
  });
}

interface Handle {
  delete(): void;
}

/** The C++ objects that one run owns, freed together, last first. */
export class Handles {
  private readonly handles: Handle[] = [];

  own<T extends Handle>(handle: T): T {
    this.handles.push(handle);
    return handle;
  }

  free(): void {
    for (const handle of this.handles.splice(0).reverse()) handle.delete();
  }
}
