import { type TemplateResult, html } from "lit";
import type { Moments, WorkedMove } from "#wasm/inference";
import type { SamplerFrame, SamplerResult } from "../../experiments/sampler/run.ts";
import type { SwarmReport } from "../../experiments/sampler/swarm-run.ts";
import { pretty, prettyPoint } from "../../ui/format.ts";
import { type Line, tableTemplate } from "../../ui/working.ts";
import { nameOf } from "../parts/swarm.ts";

export function momentsTable(result: SamplerResult | undefined): TemplateResult {
  const runs = result?.runs ?? [];
  const columns = [...(result ? runs.map(({ moments }) => moments) : [undefined]), result?.targetMoments];
  const rows = (["radius", "x", "y"] as const).flatMap((quantity) =>
    (["mean", "sd"] as const).map((statistic) => {
      const cell = (moments: Moments | undefined) =>
        moments ? pretty(moments[quantity][statistic], runs.length > 2 ? 3 : 4) : "–";
      return [`${statistic} of ${quantity}`, ...columns.map(cell)];
    }),
  );
  return tableTemplate(
    "Moments",
    [
      "",
      ...(runs.length > 1
        ? [...runs.map((_, k) => nameOf(runs, k)), "exact"]
        : ["particles", "by quadrature"]),
    ],
    rows,
  );
}

function linesOf(
  { method, rate, bandwidth = NaN }: SwarmReport,
  move: WorkedMove | undefined,
): [rule: unknown[], numbers: string[]] {
  const point = (name: keyof Omit<WorkedMove, "chance">) => (move ? prettyPoint(move[name], 3) : "…");
  const step = pretty(rate);
  if (method === "svgd") {
    const rule = html`<i>x</i> ← <i>x</i> + <i>γ</i> mean<sub><i>y</i></sub> <i>k</i>(<i>x</i>, <i>y</i>)
      (−∇<i>V</i>(<i>y</i>) + (<i>x</i> − <i>y</i>)/<i>h</i>²),`;
    return [
      [rule, html`with <i>h</i> = ${pretty(bandwidth, 3)}`],
      [
        point("position"),
        `+ ${step} × (pull ${point("pull")}`,
        `+ push ${point("push")})`,
        `= ${point("next")}`,
      ],
    ];
  }
  const rule = html`<i>x</i> ← <i>x</i> − <i>γ</i> ∇<i>V</i>(<i>x</i>) + √(2<i>γ</i>) <i>z</i>,`;
  const { chance = 1 } = move ?? {};
  const fate =
    method === "mala" ? [`with chance ${pretty(chance, 2)}`] : chance === 0 ? ["which is refused"] : [];
  return [
    [rule, method === "mala" ? "if the Metropolis test accepts it" : html`with <i>z</i> standard normal`],
    [
      point("position"),
      `− ${step} × ${point("gradient")}`,
      `+ √(2 × ${step}) × ${point("noise")}`,
      `= ${point("next")}`,
      ...fate,
    ],
  ];
}

export function samplerWorking(frame: SamplerFrame | undefined): Line[] {
  const { runs = [], backend = "none" } = frame?.result ?? {};
  const lines = runs.flatMap((run, k): Line[] => {
    const [rule, numbers] = linesOf(run, frame?.pictures[k]?.move);
    return [
      [runs.length > 1 ? nameOf(runs, k) : "Rule", ...rule],
      ["Particle 1 next", ...numbers],
    ];
  });
  const waiting: Line[] = [
    ["Rule", "…"],
    ["Particle 1 next", "…"],
  ];
  return [
    ...(frame ? lines : waiting),
    ["Running on", { wasm: "the CPU (wasm SIMD)", webgpu: "WebGPU", none: "…" }[backend]],
  ];
}
