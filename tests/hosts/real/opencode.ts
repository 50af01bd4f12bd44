import { givesBackTheWork, keepsLastingNotes, passesRulesOn, recoversByItself } from "./common.ts";
import { opencode } from "./drivers.ts";

recoversByItself(opencode);

givesBackTheWork(opencode);

keepsLastingNotes(opencode);

passesRulesOn(opencode);
