import type { Device, MainModule } from "#wasm/inference";
import { PlanExecutor, acquireGpu } from "../runtime/gpu.ts";
import { InputError } from "../runtime/input-error.ts";
import type { Handles } from "../runtime/wasm.ts";

/** A C++ device, and the way to wait for it. */
export interface Backend {
  name: "wasm" | "webgpu";
  device: Device;
  /** Calls `read` once all that was asked of the device is done, and its downloads are in. */
  whenDone<T>(read: () => T): Promise<T>;
}

export function cpuBackend(wasm: MainModule, handles: Handles): Backend {
  return {
    name: "wasm",
    device: handles.own(new wasm.CpuDevice()),
    whenDone: (read) => Promise.resolve(read()),
  };
}

/** `auto` takes the GPU only if it is real hardware and the job is large. */
export async function chooseBackend(
  wasm: MainModule,
  handles: Handles,
  asked: "auto" | Backend["name"],
  isLarge: boolean,
): Promise<Backend> {
  const gpu = asked === "webgpu" || (asked === "auto" && isLarge) ? await acquireGpu() : undefined;
  if (asked === "webgpu" && !gpu)
    throw new InputError("backend", "WebGPU is not available here. Choose auto or wasm.");
  if (!gpu || (asked === "auto" && !gpu.isHardware)) return cpuBackend(wasm, handles);

  const device = handles.own(new wasm.GpuDevice());
  const executor = handles.own(new PlanExecutor(gpu, (buffer) => device.host(buffer)));
  return { name: "webgpu", device, whenDone: (read) => executor.run(device.takePlan(), read) };
}
