import { solveQuadratic } from "../quadratic.mjs";
import { finish } from "../shipped.mjs";

const entriesOf = (matrix) => matrix.flatMap((row, i) => row.map((value, j) => [i, j, value]));

function answer({ solution, objective }, multipliers, inequalities) {
  return {
    x: solution,
    objective,
    inequality_multipliers: multipliers?.slice(0, inequalities),
    equality_multipliers: multipliers?.slice(inequalities),
  };
}

export default async function kkt({
  kind,
  P,
  q,
  A,
  b,
  E,
  d,
  variables,
  objective,
  inequalities,
  equalities,
}) {
  if (kind === "quadratic") {
    const found = await solveQuadratic({
      P: entriesOf(P),
      q,
      A: entriesOf([...A, ...E]),
      l: [...b.map(() => null), ...d],
      u: [...b, ...d],
    });
    return answer(found, found.rowMultipliers, b.length);
  }
  const constraints = [...inequalities.map((g) => `${g} <= 0`), ...equalities.map((h) => `${h} = 0`)].join(
    ";",
  );
  const found = await finish("kkt", { formula: objective, constraints, start: variables.map(() => 0) });
  return answer(found, found.multipliers, inequalities.length);
}
