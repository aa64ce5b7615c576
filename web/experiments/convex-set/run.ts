import type { ContourStyle, Contours, MainModule, PlaneSet } from "#wasm/calculus";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { cache } from "../cache.ts";
import { evaluated } from "../messages.ts";
import { type ConvexSetValues, REACH } from "./experiment.ts";

/** The search takes longer than all the rest, and stays the same while the segment moves. */
const searches = cache<number[]>();

export class ConvexSetRun extends SolverRun {
  private readonly set: PlaneSet;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: ConvexSetValues,
  ) {
    super();
    this.set = {
      shape: values.shape,
      other: values.other,
      isUnion: values.combine === "union",
      vertices: values.vertices,
    };
  }

  /** `convex` is absent where there is neither a reason nor a counterexample. */
  result() {
    const { wasm, set } = this;
    const [from = [], to = []] = this.values.segment;
    const endsInside = wasm.contains(set, from) && wasm.contains(set, to);
    const outside = wasm.partsOutside(set, from, to);
    const leaves = endsInside && outside.length > 0;
    const isKnownConvex = wasm.isKnownConvex(set);
    const counterexample = isKnownConvex ? [] : this.search();
    const isDented = set.shape === "polygon" && set.other === "none" && !isKnownConvex;

    const segment = leaves
      ? "The segment starts and ends in the set, but leaves it."
      : endsInside
        ? "This segment stays in the set."
        : "An end of the segment is outside the set, so it shows nothing.";
    const convex = isKnownConvex ? true : leaves || isDented || counterexample.length > 0 ? false : undefined;
    const verdict =
      convex === undefined
        ? "A search found no segment that leaves, which is not a proof."
        : convex
          ? `The set is convex${set.other === "none" || set.isUnion ? "" : ", as an intersection of convex sets"}.`
          : `The set is not convex${leaves ? "" : ": some other segment leaves it"}.`;
    return { ...evaluated(`${segment} ${verdict}`), convex, endsInside, outside, counterexample };
  }

  shade(window: Window, side: number, style: ContourStyle): Contours {
    return this.wasm.shadeSet(this.set, window, side, style);
  }

  private search(): number[] {
    return searches(this.set, () => this.wasm.counterexampleIn(this.set, [-REACH, REACH, -REACH, REACH]));
  }
}
