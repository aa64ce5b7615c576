/** A payload is bytes, gzipped and then in base64: the one form that a script can carry anywhere. */
export async function unpack(payload: string): Promise<ArrayBuffer> {
  const binary = atob(payload);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** A wasm module as a payload, and the source of the worker that unpacks and runs it. */
export interface PackedModule {
  wasm: string;
  worker: string;
}
