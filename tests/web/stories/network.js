// A network between tabs and a real service, on which a story decides the fate of each request.

import assert from "node:assert/strict";
import { Unreachable } from "../../../inuit/web/shared/backend.js";

export class Network {
  /** Requests that have not reached the service. Their tab may have given up on them. */
  outbound = [];
  /** Answers that have not reached their tab. */
  inbound = [];
  isDown = false;

  constructor(service) {
    this.service = service;
  }

  /** A back end for one tab. Once that is closed, it hears nothing more. */
  connect(tab) {
    const carry = (call) =>
      new Promise((resolve, reject) => {
        const settle = (how) => (value) => tab.isClosed || how(value);
        if (this.isDown) settle(reject)(new Unreachable());
        else this.outbound.push({ call, resolve: settle(resolve), reject: settle(reject) });
      });
    return {
      get: (path) => carry(() => this.service.get(path)),
      post: (path, body) => carry(() => this.service.post(path, body)),
    };
  }

  /** Carries everything without loss, until nothing more is sent. */
  async rest(random) {
    await new Promise(setImmediate);
    for (let steps = 0; this.outbound.length || this.inbound.length; steps += 1) {
      assert.ok(steps < 5000, "The tabs never come to rest.");
      await this.step(random, false);
    }
  }

  /** Moves one request or answer on. With `isRough`, it may be lost or outlast its tab's patience. */
  async step(random, isRough) {
    const fate = isRough ? random.below(10) : 9;
    const pick = (list) => list.splice(random.below(list.length), 1)[0];
    if (this.inbound.length && (!this.outbound.length || random.below(2))) {
      const { request, hand } = pick(this.inbound);
      if (fate < 2 || this.isDown) request.reject(new Unreachable());
      else hand();
    } else if (this.outbound.length) {
      const request = pick(this.outbound);
      if (fate < 2) request.reject(new Unreachable());
      if (fate === 0) this.outbound.push(request);
      if (fate >= 2) {
        const hand = await request.call().then(
          (answer) => () => request.resolve(answer),
          (error) => () => request.reject(error),
        );
        this.inbound.push({ request, hand });
      }
    }
    await new Promise(setImmediate);
  }
}
