/** What the executable is compiled with. It can start no program and reach no network. */
export const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env"];
