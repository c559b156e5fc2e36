// What all seeded stories share. test_modules.py starts each kind against a real service.

import { Unreachable } from "../../../inuit/web/shared/backend.js";
import { HttpBackend } from "../../../inuit/web/shared/http.js";
import { Store } from "../../../inuit/web/shared/store.js";

const { address, stories } = JSON.parse(process.argv[2]);
const counts = {};

export class Chance {
  constructor(seed) {
    this.state = seed;
  }

  below(bound) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  among(choices) {
    return choices[this.below(choices.length)];
  }

  /** What happens is counted, so that the test can see that each case was met. */
  happens(what, oneIn = 1) {
    const does = this.below(oneIn) === 0;
    if (does) counts[what] = (counts[what] ?? 0) + 1;
    return does;
  }
}

export function serviceFor(key) {
  return new HttpBackend({ address, key, language: "en" }, new Store(null));
}

/** Lets work run on that may lose its connection. Any other error ends the story. */
export function inBackground(work) {
  work.catch((error) => {
    if (!(error instanceof Unreachable)) throw error;
  });
}

export async function tell(Story) {
  for (const story of stories) {
    await new Story(story).run().catch((error) => {
      console.error(`The story with seed ${story.seed} went wrong.`);
      throw error;
    });
  }
  console.log(JSON.stringify(counts));
  process.exit();
}
