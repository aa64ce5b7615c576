import { finish } from "../shipped.mjs";

export default async function waterFilling(input) {
  const { solution, objective, level, budgetMultiplier, floorMultipliers } = await finish(
    "water-filling",
    input,
  );
  return {
    power: solution,
    capacity: objective,
    level,
    budget_multiplier: budgetMultiplier,
    floor_multipliers: floorMultipliers,
  };
}
