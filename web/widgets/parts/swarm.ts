// The controls, chart and verdict of samplers that run side by side.
import { type TemplateResult, html } from "lit";
import type { Parameter } from "../../experiments/parameters.ts";
import { SAMPLERS, type SamplerName } from "../../experiments/sampler/swarm-parameters.ts";
import type { SwarmReport } from "../../experiments/sampler/swarm-run.ts";
import { extent } from "../../ui/axis.ts";
import type { Form } from "../../ui/form.ts";
import { pretty } from "../../ui/format.ts";
import type { Panel } from "../../ui/panel.ts";
import { DASHES } from "../../ui/pen.ts";
import type { LegendEntry } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";

const LINE_UPS = {
  ...SAMPLERS,
  "langevin,mala": "Langevin and MALA",
  "langevin,svgd": "Langevin and SVGD",
  "langevin,mala,svgd": "All three",
};

export function nameOf(runs: SwarmReport[], index: number): string {
  const { method = "langevin", rate = 0 } = runs[index] ?? {};
  return (
    SAMPLERS[method] + (runs.filter((run) => run.method === method).length > 1 ? ` at ${pretty(rate)}` : "")
  );
}

export const runColour = (theme: Theme, index: number) => theme.series[index] ?? theme.ink;

/** A method that joins starts at its default step, and one that stays keeps its own. */
export function swarmControls(
  form: Form,
  parameters: Record<"method" | "rate", Parameter>,
  defaults: Record<SamplerName, string>,
  set: (settings: { method?: string; rate: string }) => void,
): unknown[] {
  const [methods, given] = [form.text("method").split(",") as SamplerName[], form.text("rate").split(",")];
  const rates = given.length > 1 ? given : methods.map(() => given[0] ?? "");
  const choose = (method: string) =>
    set({
      method,
      rate: (method.split(",") as SamplerName[])
        .map((name) => rates[methods.indexOf(name)] ?? defaults[name])
        .join(","),
    });
  const rateControl = (text: string, k: number) =>
    form.control("rate", {
      name: k === 0 ? "rate" : `rate-${k + 1}`,
      parameter: {
        ...parameters.rate,
        ...(rates.length > 1 && {
          label: methods.length > 1 ? SAMPLERS[methods[k] ?? "langevin"] : `Run ${k + 1}`,
        }),
      },
      text,
      set: (changed) => set({ rate: changed.includes(",") ? changed : rates.with(k, changed).join(",") }),
    });
  return [
    form.control("method", { parameter: { ...parameters.method, choices: LINE_UPS }, set: choose }),
    ...rates.slice(0, 6).map(rateControl),
    methods.includes("svgd") ? form.control("bandwidth") : "",
  ];
}

export const DISTANCE =
  "The largest error in a mean or a standard deviation at each step, in units of the target's standard deviation.";

export function drawDistance(panel: Panel, theme: Theme, runs: SwarmReport[], steps: number): void {
  const styles = runs.map((_, k): LegendEntry => ({
    label: nameOf(runs, k),
    colour: runColour(theme, k),
    dash: DASHES[k],
    width: 1.6,
  }));
  const chance = { label: "within chance, 4/√N", colour: theme.muted, width: 1, dash: [1, 3] };
  const level = runs[0]?.chance ?? NaN;
  const [low, high] = extent(
    [...runs.map(({ history }) => history.map(([, distance = NaN]) => distance)), [level, 1]],
    { log: true },
  );
  const plot = panel.draw(theme, {
    x: { label: "step", domain: [1, Math.max(steps, 10)], log: true },
    y: { label: "worst moment, in sd", domain: [Math.max(low, 1e-4), Math.min(high, 1e4)], log: true },
    legend: [...styles, chance],
  });
  plot.horizontal(level, chance);
  styles.forEach((style, k) => plot.path(runs[k]?.history.filter(([step]) => step) ?? [], style));
}

export const messagesOf = (runs: SwarmReport[] = []): TemplateResult =>
  html`${runs.map(({ message }, k) => (runs.length > 1 ? html`<div><b>${nameOf(runs, k)}.</b> ${message}</div>` : message))}`;
