/** Throws at the first place where `got` lacks, or differs from, something in `expected`. */
export function compare(got, expected, tolerance, path = "result") {
  const fail = () => {
    throw new Error(
      `${path} is ${JSON.stringify(got)?.slice(0, 80)}, expected ${JSON.stringify(expected).slice(0, 80)}`,
    );
  };
  if (typeof expected === "number") {
    if (typeof got !== "number" || !(Math.abs(got - expected) <= tolerance * Math.max(1, Math.abs(expected))))
      fail();
  } else if (expected && typeof expected === "object") {
    if (!got || (Array.isArray(expected) && got.length !== expected.length)) fail();
    for (const [key, value] of Object.entries(expected))
      compare(got[key], value, tolerance, `${path}.${key}`);
  } else if (got !== expected) {
    fail();
  }
}
