import { offersDeadEnds, recoversByItself } from "./common.ts";
import { copilot } from "./drivers.ts";

// It compacts in the background, so the first request after the summary still has the old context.
recoversByItself(copilot, { lag: 2 });
offersDeadEnds(copilot);
