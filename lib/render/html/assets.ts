/** The page's style sheet and script, each joined from its parts. */
import filter from "./script/filter.js" with { type: "text" };
import folding from "./script/folding.js" with { type: "text" };
import matches from "./script/matches.js" with { type: "text" };
import navigation from "./script/navigation.js" with { type: "text" };
import base from "./style/base.css" with { type: "text" };
import controls from "./style/controls.css" with { type: "text" };
import media from "./style/media.css" with { type: "text" };
import overview from "./style/overview.css" with { type: "text" };
import prose from "./style/prose.css" with { type: "text" };
import steps from "./style/steps.css" with { type: "text" };
import tree from "./style/tree.css" with { type: "text" };

export const STYLES: string = [base, overview, prose, controls, steps, tree, media].join("");

/** They share one scope in the page, so each comes after those that it imports. */
export const SCRIPT: string = `{\n${
  [matches, folding, filter, navigation].join("").replace(/^import [^;]*;\n|^export /gm, "")
}}\n`;
