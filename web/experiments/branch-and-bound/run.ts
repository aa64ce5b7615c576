import type { BranchAndBound, MainModule } from "#wasm/linear";

import type { Handles } from "../../runtime/wasm.ts";
import {
  ModelRun,
  levelLine,
  namesFrom,
  openModel,
  regionOf,
  searchResult,
} from "../linear-program/model-run.ts";
import type { Window } from "../parameters.ts";
import type { BranchAndBoundValues } from "./experiment.ts";

export class BranchAndBoundRun extends ModelRun {
  private readonly search: BranchAndBound;

  constructor(wasm: MainModule, values: BranchAndBoundValues, handles: Handles) {
    super(wasm, openModel(wasm, values.model, handles));
    this.search = handles.own(new wasm.BranchAndBound(this.model, values));
    this.solvers.push(this.search);
  }

  /** A step is a node. `tree` has the first nodes that were made, and `history` rows of step, bound and incumbent. */
  result() {
    const { search, model } = this;
    return {
      ...searchResult(search, model),
      steps: search.steps(),
      pivots: search.pivots(),
      variables: namesFrom(model.variableNames()),
      tree: search.tree(),
      history: search.history(),
    };
  }

  /** `boxes` are the bounds that some nodes add, and `level` a value of the objective. */
  picture(view: Window | undefined, boxes: Window[], level: number) {
    const region = regionOf(this.wasm, this.model, view);
    if (!region) return undefined;
    const { window } = region;
    const pieces = boxes.map((box) => {
      const within = box.map((edge, k) =>
        (k % 2 === 0 ? Math.max : Math.min)(edge, window[k] ?? edge),
      ) as Window;
      return within[0] <= within[1] && within[2] <= within[3] ? this.model.corners(within) : [];
    });
    return {
      ...region,
      pieces,
      lattice: this.model.lattice(window),
      level: levelLine(this.wasm, this.model, level, window),
    };
  }
}
