// Modules that the build writes. See tools/build/bundles.mjs.

declare module "optlab:chunks" {
  export const manifest: import("../runtime/chunks.ts").Manifest;
  /** For each widget, its wasm module. */
  export const widgets: Record<string, string>;
}

declare module "optlab:modules" {
  export const data: Record<string, (() => Promise<unknown>) | undefined>;
  export const modules: Record<
    string,
    {
      packed(): Promise<import("../runtime/payload.ts").PackedModule>;
      engine(): Promise<{
        startEngine: (wasm: ArrayBuffer) => Promise<import("../runtime/engine.ts").Engine>;
      }>;
    }
  >;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}
