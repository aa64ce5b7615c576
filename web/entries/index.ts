// `import { open } from "optlab"`
import { type OpenRun, type Params, openWith } from "../experiments/open.ts";
import { connect } from "./connect.ts";

export { InputError } from "../runtime/input-error.ts";
export type { OpenRun, Params };

/** Starts a widget's experiment with no view. Rejects with an InputError if a name or value is wrong. */
export function open(name: string, params: Params = {}): Promise<OpenRun> {
  return openWith(connect, name, params);
}
