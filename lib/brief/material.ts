/** What a brief is made from. */

import type { ChainView } from "../chain/view.ts";
import type { Work } from "../session/work.ts";

export interface Material {
  /** Absent for a session that has no chain. */
  view?: ChainView;
  /** Its paths are as they are to be shown. */
  work?: Work;
}
