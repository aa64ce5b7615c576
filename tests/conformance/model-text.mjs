// A dense linear program, as the reference files give one, in the forms that users type.
const bound = (value, infinite) => value ?? infinite;
const sum = (coefficients) =>
  coefficients.map((value, j) => `${value < 0 ? "-" : "+"} ${Math.abs(value)} x${j}`).join(" ");
const integersOf = ({ integer = [] }) => integer.flatMap((isInteger, j) => (isInteger ? [`x${j}`] : []));
const rowsOf = ({ A, relations, b }) => A.map((row, i) => `r${i}: ${sum(row)} ${relations[i]} ${b[i]}`);
const boundsOf = ({ lower, upper }) =>
  lower.map((low, j) => `${bound(low, "-inf")} <= x${j} <= ${bound(upper[j], "+inf")}`);

export function typedModel(problem) {
  const declared = integersOf(problem).map((name) => `int ${name}`);
  return [`${problem.sense} ${sum(problem.c)}`, ...rowsOf(problem), ...boundsOf(problem), ...declared].join(
    "\n",
  );
}

export function cplexModel(problem) {
  const sections = [
    problem.sense,
    `obj: ${sum(problem.c)}`,
    "Subject To",
    ...rowsOf(problem),
    "Bounds",
    ...boundsOf(problem),
  ];
  return [...sections, "General", ...integersOf(problem), "End"].join("\n");
}
