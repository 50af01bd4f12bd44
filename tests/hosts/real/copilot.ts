import { offersDeadEnds, passesRulesOn, recoversByItself } from "./common.ts";
import { copilot } from "./drivers.ts";

// It compacts in the background, so how many requests keep the old context depends on the machine's load.
recoversByItself(copilot, { lag: 10 });
offersDeadEnds(copilot);

passesRulesOn(copilot);
