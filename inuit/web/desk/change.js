// A change of a tournament, from the moment at which the organiser sees what she is changing.

import { deliver, newId } from "../shared/writes.js";

/** @import {TournamentView} from "../shared/python.js" */
/** @import {Day} from "./day.js" */

/**
 * Sends a change. With `restsOn`, only that part of what was shown must still hold.
 * @template Shown
 * @typedef {(route: string, body?: object, restsOn?: (shown: Shown) => unknown) => Promise<TournamentView>} Send
 */

/**
 * Ties a change to what is on the screen. Sent again with the same body, it is a retry.
 * @template Shown
 * @param {Day} day
 * @param {Shown} shown
 * @param {() => Shown | null | undefined} look Gives the same, as the day has it now.
 * @returns {Send<Shown>}
 */
export function changeOf(day, shown, look) {
  const { backend, path } = day;
  let last = { id: "", content: "" };
  return (route, body, restsOn = (it) => it) => {
    const content = JSON.stringify([route, body]);
    if (content !== last.content) last = { id: newId(), content };
    const { id } = last;
    return day.inTurn(async () => {
      /** @type {TournamentView} */
      const after = await deliver(id, restsOn(shown), {
        head: () => day.tournament?.head ?? "",
        facts: () => {
          const now = look();
          return now && restsOn(now);
        },
        load: () => day.load(),
        post: (stamp) => backend.post(`${path}/${route}`, { ...body, ...stamp }),
        arrival: () => backend.get(`${path}/writes/${id}`),
      });
      day.take(after);
      return after;
    });
  };
}
