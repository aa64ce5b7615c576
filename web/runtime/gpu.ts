/** One instruction of a plan that C++ recorded. Sizes and offsets count 32-bit words. */
export interface Command {
  kind: "allocate" | "upload" | "clear" | "dispatch" | "download" | "record" | "replay";
  buffers: number[];
  first: number;
  count: number;
  shader: string;
  arguments: Uint32Array<ArrayBuffer>;
}

/** The GPU can no longer be used; the work has to move to the CPU. */
export class GpuFailure extends Error {}

export interface Gpu {
  device: GPUDevice;
  isHardware: boolean;
  pipelines: Map<string, GPUComputePipeline>;
}

const KEPT_PIPELINES = 200;
let shared: Promise<Gpu | undefined> | undefined;

async function findGpu(): Promise<Gpu | undefined> {
  const { gpu } = (globalThis as { navigator?: Partial<Navigator> }).navigator ?? {};
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return undefined;
  const device = await adapter.requestDevice();
  void device.lost.then(() => (shared = undefined));
  return { device, isHardware: !adapter.info.isFallbackAdapter, pipelines: new Map() };
}

/** The device that all runs share, with default limits. Having none is an ordinary result. */
export function acquireGpu(): Promise<Gpu | undefined> {
  return (shared ??= findGpu().catch(() => undefined));
}

interface Download {
  command: Command;
  staging: GPUBuffer;
}

interface Dispatch {
  pipeline: GPUComputePipeline;
  bindings: GPUBindGroup;
  groups: number;
}

/** Carries out one run's plans. It knows no algorithm. */
export class PlanExecutor {
  private readonly device: GPUDevice;
  private readonly buffers = new Map<number | string, GPUBuffer>();
  private readonly routines: Dispatch[][] = [];

  /** `host` gives the current view of a buffer's copy in wasm memory. */
  constructor(
    private readonly gpu: Gpu,
    private readonly host: (buffer: number) => Float32Array<ArrayBuffer>,
  ) {
    this.device = gpu.device;
  }

  /**
   * Submits the plan at once, so several can be under way. When it has run, its downloads are put in host
   * memory and `read` is called, before those of any other plan can replace them.
   */
  async run<T>(plan: Command[], read: () => T): Promise<T> {
    const downloads: Download[] = [];
    const filters = ["validation", "out-of-memory", "internal"] as const;
    for (const filter of filters) this.device.pushErrorScope(filter);
    for (const command of plan) this.submit(command, downloads);
    try {
      await this.finish(
        downloads,
        filters.map(() => this.device.popErrorScope()),
      );
      for (const { command, staging } of downloads) {
        this.host(command.buffers[0] ?? 0).set(new Float32Array(staging.getMappedRange()), command.first);
      }
    } finally {
      for (const { staging } of downloads) staging.destroy();
    }
    return read();
  }

  delete(): void {
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  private async finish(downloads: Download[], errors: Promise<GPUError | null>[]): Promise<void> {
    const waits = downloads.map(({ staging }) => staging.mapAsync(GPUMapMode.READ));
    const outcomes = await Promise.allSettled([...errors, ...waits, this.device.queue.onSubmittedWorkDone()]);
    for (const outcome of outcomes) {
      const fault = (outcome.status === "rejected" ? outcome.reason : outcome.value) as
        { message: string } | null | undefined;
      if (fault) throw new GpuFailure(fault.message);
    }
  }

  private submit(command: Command, downloads: Download[]): void {
    const [id = 0] = command.buffers;
    switch (command.kind) {
      case "allocate":
        this.buffer(id, command.count);
        return;
      case "upload":
        this.device.queue.writeBuffer(
          this.buffer(id),
          4 * command.first,
          this.host(id),
          command.first,
          command.count,
        );
        return;
      case "record":
        (this.routines[command.first] ??= []).push(this.prepare(command, `recorded ${this.buffers.size}`));
        return;
      case "replay":
        this.dispatch(this.routines[command.first] ?? [], command.count);
        return;
      case "clear":
        this.encode((encoder) => encoder.clearBuffer(this.buffer(id)));
        return;
      case "dispatch":
        this.dispatch([this.prepare(command, command.shader)]);
        return;
      case "download": {
        const size = 4 * command.count;
        const staging = this.device.createBuffer({
          size,
          usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
        });
        this.encode((encoder) =>
          encoder.copyBufferToBuffer(this.buffer(id), 4 * command.first, staging, 0, size),
        );
        downloads.push({ command, staging });
      }
    }
  }

  private encode(write: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    write(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** `key` names the buffer for its arguments. */
  private prepare(command: Command, key: string): Dispatch {
    const pipeline = this.pipeline(command.shader);
    const args = this.buffer(key, command.arguments.length);
    this.device.queue.writeBuffer(args, 0, command.arguments);
    const entries = [args, ...command.buffers.map((id) => this.buffer(id))].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    }));
    return {
      pipeline,
      bindings: this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      groups: command.count,
    };
  }

  private dispatch(dispatches: Dispatch[], times = 1): void {
    this.encode((encoder) => {
      const pass = encoder.beginComputePass();
      for (let time = 0; time < times; time++) {
        for (const { pipeline, bindings, groups } of dispatches) {
          pass.setPipeline(pipeline);
          pass.setBindGroup(0, bindings);
          pass.dispatchWorkgroups(groups);
        }
      }
      pass.end();
    });
  }

  /** Made on first use: by number for C++'s buffers, and by name for arguments. */
  private buffer(key: number | string, words = 0): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = this.buffers.get(key) ?? this.device.createBuffer({ size: 4 * words, usage });
    this.buffers.set(key, buffer);
    return buffer;
  }

  private pipeline(code: string): GPUComputePipeline {
    const { pipelines } = this.gpu;
    let pipeline = pipelines.get(code);
    if (!pipeline) {
      if (pipelines.size >= KEPT_PIPELINES) pipelines.clear();
      pipeline = this.device.createComputePipeline({
        layout: "auto",
        compute: { module: this.device.createShaderModule({ code }) },
      });
      pipelines.set(code, pipeline);
    }
    return pipeline;
  }
}
