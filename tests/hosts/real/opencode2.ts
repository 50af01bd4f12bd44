import { givesBackTheWork, keepsLastingNotes, passesRulesOn, recoversByItself } from "./common.ts";
import { opencode2 } from "./drivers.ts";

recoversByItself(opencode2);

givesBackTheWork(opencode2);

keepsLastingNotes(opencode2);

passesRulesOn(opencode2);
