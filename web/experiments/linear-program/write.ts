// A model as text that reads back as the same model.
import type { Excerpt, Row, Variable } from "#wasm/linear";

type Write = (value: number) => string;

function sumText(coefficients: number[], variables: Variable[], write: Write, keepsZeros = false): string {
  const terms = variables.flatMap(({ name }, j) => {
    const value = coefficients[j] ?? 0;
    const size = Math.abs(value) === 1 ? "" : write(Math.abs(value));
    const gap = size && (/[e/]/.test(size) || !/^[a-df-z]/i.test(name)) ? " " : "";
    return value === 0 && !keepsZeros ? [] : [`${value < 0 ? "-" : "+"} ${size}${gap}${name}`];
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^- /, "-") || "0";
}

function comparison(sum: string, { lower, upper }: Row, write: Write): string {
  if (lower === upper) return `${sum} = ${write(upper)}`;
  if (lower === -Infinity) return `${sum} <= ${write(upper)}`;
  return upper === Infinity ? `${sum} >= ${write(lower)}` : `${write(lower)} <= ${sum} <= ${write(upper)}`;
}

/** "x ≥ 0", "y free", "0 ≤ z ≤ 5, integer". */
export function domainText(variable: Variable, write: Write): string {
  const { name, lower, upper, isInteger } = variable;
  if (isInteger && lower === 0 && upper === 1) return `${name} binary`;
  const bounds =
    lower === -Infinity && upper === Infinity ? `${name} free` : comparison(name, variable, write);
  return bounds.replaceAll("<=", "≤").replaceAll(">=", "≥") + (isInteger ? " integer" : "");
}

function declarations(variable: Variable, isExplicit: boolean, write: Write): string[] {
  const { name, lower, upper, isInteger } = variable;
  if (isInteger && lower === 0 && upper === 1) return [`binary ${name}`];
  const isSign = (lower === 0 && upper === Infinity) || (lower === -Infinity && upper === 0);
  const bounds = isSign ? comparison(name, variable, write) : `${write(lower)} <= ${name} <= ${write(upper)}`;
  const isUsual = lower === 0 && upper === Infinity && !isExplicit;
  const isFree = lower === -Infinity && upper === Infinity;
  return [...(isUsual ? [] : [isFree ? `free ${name}` : bounds]), ...(isInteger ? [`int ${name}`] : [])];
}

export function modelText(
  { maximise, constant, variables, rows, matrix }: Excerpt,
  write: Write = String,
  statesSigns = false,
): string {
  const offset = constant === 0 ? "" : ` ${constant < 0 ? "-" : "+"} ${write(Math.abs(constant))}`;
  const costs = variables.map(({ cost }) => cost);
  const written = rows.map((row, i) => {
    const sum = sumText(matrix[i] ?? [], variables, write);
    // Without a name, a row on one variable could be read as its bound.
    const isLone = variables.some(({ name }) => name === sum);
    return `${row.name === `row${i + 1}` && !isLone ? "" : `${row.name}: `}${comparison(sum, row, write)}`;
  });
  const isInDoubt = (j: number) =>
    rows.some(
      ({ lower, upper }, i) =>
        Math.min(lower === -Infinity ? 0 : lower, upper) < 0 &&
        matrix[i]?.every((value, k) => value === (k === j ? 1 : 0)),
    );
  const declared = variables.flatMap((variable, j) =>
    declarations(variable, statesSigns || isInDoubt(j), write),
  );
  return [
    `${maximise ? "max" : "min"} ${sumText(costs, variables, write, true)}${offset}`,
    ...written,
    declared.join("; "),
  ]
    .join("\n")
    .trim();
}
