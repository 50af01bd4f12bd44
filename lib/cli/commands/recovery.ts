/** The door to the two commands that run when a context has been lost. */
export { hook } from "./hook.ts";
export { resume } from "./resume.ts";
