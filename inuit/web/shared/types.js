// Names for parts of what Python sends. `python.d.ts` has all that it has a name for itself.

/** @import {FrameView, SceneView} from "./python.js" */

/** @typedef {[big: number, small: number]} Tub */
/** @typedef {"white" | "blue"} Die */

/**
 * What a board draws. `unsaved` has those fish of each tub that were only tapped so far.
 * @typedef {SceneView & Partial<FrameView> & {unsaved?: Tub[]}} Scene
 */

export {};
