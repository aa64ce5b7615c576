/** Input that cannot be used. `column` counts characters of the parameter's text from 1. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** The loader and the views are bundled apart, and each has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "InputError";
  }

  constructor(
    readonly parameter: string,
    readonly reason: string,
    readonly column?: number,
  ) {
    super(`${parameter}${column ? `, column ${column}` : ""}: ${reason}`);
  }
}

interface Refusal {
  parameter: string;
  refusal: string;
  column: number;
}

/** What C++ made, unless it refused. */
export function accepted<T extends object>(attempt: T | Refusal): T {
  if (!("refusal" in attempt)) return attempt;
  throw new InputError(attempt.parameter, attempt.refusal, attempt.column || undefined);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
