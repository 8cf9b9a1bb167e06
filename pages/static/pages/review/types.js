// The API's review, as far as these scripts read it. Only the type checker loads this file.
/** @import {Match, MatchEvent, Move} from "../lib/types.js" */

/**
 * @typedef {object} Figures
 * @property {number} start
 * @property {number} choices
 * @property {number} cost
 * @property {number} luck
 * @property {number} mistakes
 * @property {number} blunders
 */

/**
 * @typedef {object} Decision
 * @property {number} deal
 * @property {number} event
 * @property {number} seat
 * @property {Move} played
 * @property {{move: Move, chance: number}[]} options
 * @property {number} cost
 * @property {"best" | "good" | "mistake" | "blunder"} grade
 * @property {string} text
 * @property {{hand: string[]}} table
 */

/** @typedef {{kind: string, deal: number, event: number, chance: number}} Point */
/** @typedef {{status: string, seats: Figures[], decisions: Decision[], graph: Point[][]}} Review */
/** @typedef {{match: Match, events: MatchEvent[]}} Record */

export {};
