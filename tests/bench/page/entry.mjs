export { contestants as langevin } from "./langevin.mjs";
export { measure } from "./timing.mjs";
