// What needs the scribe's attention, each with the button that leads on.

import { _ } from "../shared/words.js";
import { isTurn } from "./lines.js";
import { KINDS } from "./summary.js";

/** @import {Scribe} from "./scribe.js" */
/** @import {Session} from "./session.js" */
/** @import {Controls} from "./view.js" */

/** @typedef {{text: string, label?: string, press?: () => void}} Alert */

/** @type {Record<string, (values: {line: string}) => string>} */
const NEWS = {
  added: (values) => _('Someone else has recorded "{line}".', values),
  changed: (values) => _('Someone else has changed "{line}".', values),
  removed: (values) => _('Someone else has taken back "{line}".', values),
};

/**
 * @param {Session} session
 * @param {Controls} controls
 * @returns {Alert[]}
 */
export function alertsOf(session, controls) {
  const { link, store, shown, scribe, trouble, connection } = session;
  const isUncounted = !link.isBehind && scribe?.isComplete && link.known?.seating?.trouble;
  const texts = [
    !store.isLasting && _("This browser keeps nothing. Do not close or reload the page."),
    isUncounted && _("This game does not count yet. Please tell the organiser."),
    trouble,
    connection.failure?.message,
  ];
  const older = {
    text: _("Turns from an older version of this page were never sent."),
    label: _("Show"),
    press: () => controls.open({ name: "older" }),
  };
  return [
    ...aboutRefusal(session, controls),
    ...(scribe ? aboutNews(scribe, controls) : []),
    ...aboutRounds(session, controls),
    ...(shown && store.get(shown)?.writes?.length ? [older] : []),
    ...texts.flatMap((text) => (text ? { text } : [])),
  ];
}

/**
 * @param {Session} session
 * @param {Controls} controls
 * @returns {Alert[]}
 */
function aboutRefusal(session, { open }) {
  const first = () => session.scribe?.writes.find((write) => write.refusal);
  const refused = first();
  if (!refused || session.scribe?.editor) return [];
  const text =
    isTurn(refused.line) && refused.op === "add"
      ? _("Turn {turn} could not be saved.", { turn: refused.line.turn })
      : _("Something could not be saved.");
  return [
    { text, label: _("Mend it"), press: () => open({ name: "refusal", write: first()?.id }) },
  ];
}

/**
 * Its button is far from the keys, so that a tap which was meant for a die does not press it.
 * @param {Scribe} scribe
 * @param {Controls} controls
 * @returns {Alert[]}
 */
function aboutNews(scribe, { act }) {
  const { news, record, step, isWatching } = scribe;
  if (!news) return [];
  const { what, line, hadHead } = news;
  const title = line && {
    line: isTurn(line) ? `${line.turn}. ${record.names[line.seat ?? 0]}` : KINDS[line.kind],
  };
  const said = title ? NEWS[what](title) : _("Someone else has changed the record.");
  const text = hadHead ? `${said} ${_("If you have copied the head, it no longer holds.")}` : said;
  const label = step === "watch" ? _("Record here") : _("OK");
  const press = () => act(() => scribe.takeNote());
  // There is no button while she taps a line, so the phone watches as soon as that is done.
  return [isWatching || !line ? { text, label, press } : { text }];
}

/**
 * @param {Session} session
 * @param {Controls} controls
 * @returns {Alert[]}
 */
function aboutRounds(session, { act, open }) {
  const { link, leftBehind } = session;
  if (link.isBehind && link.known?.setAside === session.shown) {
    const text = _("The organiser has set this game aside, so it does not count.");
    return [{ text, label: _("Go on"), press: () => act(() => link.showLatest()) }];
  }
  if (link.isBehind) {
    const press = () =>
      session.scribe?.isComplete === false ? open({ name: "next" }) : act(() => link.showLatest());
    return [{ text: _("The next round is seated."), label: _("Go to it"), press }];
  }
  const press = () => act(() => link.show(session.leftBehind ?? session.shown));
  const text = _("Not all of an earlier game is saved.");
  return leftBehind ? [{ text, label: _("Show"), press }] : [];
}
