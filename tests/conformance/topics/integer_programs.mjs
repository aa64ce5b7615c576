import { typedModel } from "../model-text.mjs";
import { finish } from "../shipped.mjs";

/** Any of the listed optima is right. */
export default async function integerPrograms(input, { optimal_solutions: all }) {
  const result = await finish("branch-and-bound", { model: typedModel(input) });
  return {
    ...result,
    optimal_solutions: all?.some((x) => String(x) === String(result.solution)) ? all : [result.solution],
  };
}
