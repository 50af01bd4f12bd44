/** The door to `setup` and `doctor`, whose libraries no other command loads. */
export { runDoctor } from "./doctor.ts";
export { runSetup } from "./setup.ts";
