import { givesBackTheWork, keepsLastingNotes, recoversByItself } from "./common.ts";
import { opencode } from "./drivers.ts";

recoversByItself(opencode);

givesBackTheWork(opencode);

keepsLastingNotes(opencode);
