/** OpenCode sets none of its own; our plugin does. */
export const OPENCODE_SESSION = "OPENCODE_SESSION_ID";
