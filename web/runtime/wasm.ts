/** Starts an Emscripten module from bytes that are already at hand. */
export function instantiate<Module>(
  factory: (options: unknown) => Promise<Module>,
  bytes: ArrayBuffer,
): Promise<Module> {
  return factory({
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
      receive(new WebAssembly.Instance(new WebAssembly.Module(bytes), imports));
    },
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
