// What was sent for a fixture, for its captains to look back at.
/** @import {Submission} from "../../lib/types.js" */
import { card, el, joinWithDots, quiet } from "../../lib/dom.js";
import { _, moment } from "../../lib/words.js";
import { boardList } from "./boards.js";
import { linesOn } from "./store.js";

/** @returns {Record<string, string>} The words for a submission's outcome or its status. */
const words = () => ({
  postponed: _("postponed"),
  forfeit: _("forfeit"),
  void: _("void"),
  stands: _("this one stands"),
  waiting: _("card not yet confirmed"),
  disputed: _("card disputed"),
  agrees: _("says the same as another"),
  replaced: _("replaced"),
});

/**
 * It is left out until something has been replaced, since the screen shows the rest already.
 * @param {Submission[]} submissions
 */
export function submissionList(submissions) {
  if (!submissions.some(({ status }) => status === "replaced")) return false;
  const rows = submissions.map((one) => {
    const title = joinWithDots([
      one.totals?.join(" : ") ?? words()[one.outcome],
      one.sender_name,
      moment(one.created_at),
      words()[one.status],
    ]);
    if (!one.boards.length) return el("p", {}, title);
    return el("details", {}, el("summary", {}, title), boardList(linesOn(one)));
  });
  return card(_("What was sent"), quiet(_("An organiser can restore any of these.")), rows);
}
