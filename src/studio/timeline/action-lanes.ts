import { TRAVERSAL, TRAVERSAL_KINDS } from '../climbing/traversal-probes.js';
import type { Lane } from '../extension.js';
import type { Session } from '../session.js';

/** A row of the timeline, as it is drawn. */
export interface TracedLane extends Omit<Lane, 'read'> {
  /** Its column of the trace. The default is its name. */
  column?: string;
}

const CROUCH_COLOR = '#4f9e9a';
const STANCE_COLOR = '#8a6fc0';
/** Neighbours in a blend set differ, so the blows of a combo are told apart. */
const CLIP_COLORS = ['#d9b93c', '#d98f3c', '#a9bd55', '#d9776a'];
const TRAVERSAL_COLORS = { vault: '#3cc4b8', mantle: '#3c9ad9', ladder: '#c98a5e' };

/** The lanes of stances, of played clips and of traversals, each only in a take that has some. */
export function actionLanesOf({ take, a, character }: Session): TracedLane[] {
  const { stanceNames = [], clipNames = [] } = character.actions.library.set ?? {};
  const input = take.input ?? [];
  // The input says so before the take has been run, which keeps the timeline's height steady.
  const isTraced = (column: string): boolean => a.trace.column(column).some(Number.isFinite);
  const lanes: TracedLane[] = [];
  if (input.some(({ crouch, stance }) => crouch || stance) || isTraced('stance')) {
    const named = stanceNames.map((label) => ({ label, color: STANCE_COLOR }));
    lanes.push({
      name: 'Stance',
      column: 'stance',
      states: [{ label: 'crouch', color: CROUCH_COLOR }, ...named],
    });
  }
  if (input.some(({ play }) => play) || isTraced('playing')) {
    const states = clipNames.map((label, i) => ({ label, color: CLIP_COLORS[i % CLIP_COLORS.length] }));
    lanes.push({ name: 'Action', column: 'playing', states });
  }
  if (input.some(({ climb }) => climb) || isTraced(TRAVERSAL.name)) {
    const states = TRAVERSAL_KINDS.map((label) => ({ label, color: TRAVERSAL_COLORS[label] }));
    lanes.push({ name: 'Climb', column: TRAVERSAL.name, states });
  }
  return lanes;
}
