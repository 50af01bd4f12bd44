/** The door to the whole table of commands, and to help. */
export { dispatch } from "./dispatch.ts";
export { commandHelp, overview } from "./help.ts";
