import { type Command, PlanExecutor, acquireGpu } from "../runtime/gpu.ts";
import { InputError } from "../runtime/input-error.ts";
import type { Handles } from "../runtime/wasm.ts";

interface Deletable {
  delete(): void;
}

/** A wasm module's two devices. */
interface Devices<Device> {
  CpuDevice: new () => Device & Deletable;
  GpuDevice: new () => Device &
    Deletable & { host(buffer: number): Float32Array<ArrayBuffer>; takePlan(): Command[] };
}

/** A C++ device, and the way to wait for it. */
export interface Backend<Device = unknown> {
  name: "wasm" | "webgpu";
  device: Device;
  /** Calls `read` once all that was asked of the device is done, and its downloads are in. */
  whenDone<T>(read: () => T): Promise<T>;
}

export function cpuBackend<Device>(wasm: Devices<Device>, handles: Handles): Backend<Device> {
  return {
    name: "wasm",
    device: handles.own(new wasm.CpuDevice()),
    whenDone: (read) => Promise.resolve(read()),
  };
}

/** `auto` takes the GPU only if it is real hardware and the job is large. */
export async function chooseBackend<Device>(
  wasm: Devices<Device>,
  handles: Handles,
  asked: "auto" | Backend["name"],
  isLarge: boolean,
): Promise<Backend<Device>> {
  const gpu = asked === "webgpu" || (asked === "auto" && isLarge) ? await acquireGpu() : undefined;
  if (asked === "webgpu" && !gpu)
    throw new InputError("backend", "WebGPU is not available here. Choose auto or wasm.");
  if (!gpu || (asked === "auto" && !gpu.isHardware)) return cpuBackend(wasm, handles);

  const device = handles.own(new wasm.GpuDevice());
  const executor = handles.own(new PlanExecutor(gpu, (buffer) => device.host(buffer)));
  return { name: "webgpu", device, whenDone: (read) => executor.run(device.takePlan(), read) };
}
