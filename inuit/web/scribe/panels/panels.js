// Shows the panel that is open.

import { showPanel } from "../../shared/controls.js";
import { comparePanel, undoPanel } from "./changes.js";
import {
  leavePanel,
  menuPanel,
  nextRoundPanel,
  passPanel,
  remarksPanel,
  stopPanel,
} from "./more.js";
import { facePanel, faultPanel, refusalPanel } from "./refusals.js";
import { catchPanel, disputePanel, resultPanel, tubsPanel } from "./tubs.js";
import { olderPanel, turnsPanel } from "./turns.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Scribe} from "../scribe.js" */
/** @import {Session} from "../session.js" */
/** @import {Controls} from "../view.js" */

/**
 * Gives a panel's title and then its content.
 * @typedef {(scribe: Scribe, controls: Controls, details: Record<string, any>) => Child[]} Panel
 */

/** @type {Record<string, Panel>} */
const PANELS = {
  catch: catchPanel,
  compare: comparePanel,
  dispute: disputePanel,
  face: facePanel,
  fault: faultPanel,
  leave: leavePanel,
  menu: menuPanel,
  next: nextRoundPanel,
  older: olderPanel,
  pass: passPanel,
  refusal: refusalPanel,
  remarks: remarksPanel,
  result: resultPanel,
  stop: stopPanel,
  tubs: tubsPanel,
  turns: turnsPanel,
  undo: undoPanel,
};

/**
 * @param {Session} session
 * @param {Controls} controls
 */
export function drawPanel({ panel, scribe }, controls) {
  if (!panel || !scribe) return showPanel(null, () => []);
  // Only the list follows the news. The others have fields, or ask about what was there.
  const news = panel.name === "turns" && [scribe.record.head, scribe.writes];
  showPanel([scribe.game, panel, news], () => PANELS[panel.name](scribe, controls, panel));
}
