import type { DenoisingValues } from "../../experiments/learning/parameters.ts";
import { withCommas } from "../../experiments/parameters.ts";
import { pretty } from "../../ui/format.ts";
import type { Line } from "../../ui/working.ts";

export function scoreWorking({
  values,
  result,
}: {
  values: DenoisingValues;
  result: { steps: number; moves: number; level: number };
}): Line[] {
  const { annealed, sigma, largest } = values;
  const loss = annealed
    ? ["‖σ s(x + σε, σ) + ε‖²,", `for σ from ${pretty(sigma)} to ${pretty(largest)}`]
    : ["‖s(x + σε) + ε/σ‖²,", `with σ = ${pretty(sigma)}`];
  return [
    [`Step ${withCommas(result.steps)}`, "lowers the mean of", ...loss],
    [
      `Move ${withCommas(result.moves)}`,
      "x ← x + γ s(x) + √(2γ) z,",
      `with γ = ${pretty(values.step * (result.level / sigma) ** 2, 3)}`,
      annealed ? `at σ = ${pretty(result.level, 3)}` : "",
    ],
  ];
}
