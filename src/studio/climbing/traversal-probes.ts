import type { SignalProbe } from '../../analysis/signal-probes.js';
import { type Probe, TRACE_RATE, type Trace } from '../../analysis/trace.js';
import type { TraversalKind } from '../../movement/move-traversal.js';

export const TRAVERSAL_KINDS: readonly TraversalKind[] = ['vault', 'mantle', 'ladder'];

/** The index among `TRAVERSAL_KINDS` of what the character is doing. */
export const TRAVERSAL: Probe = {
  name: 'traversal',
  read({ character }) {
    const { traversal, action } = character.simulation.state.body;
    // The way down onto a ladder is a mantle taken backward.
    return traversal.kind && TRAVERSAL_KINDS.indexOf(action.name === 'ladder' ? 'ladder' : traversal.kind);
  },
};

/** It runs a second ahead from every row, so it is read only while plotted. */
export const TIME_TO_OBSTACLE: SignalProbe = {
  name: 'Time to obstacle',
  unit: 's',
  read: ({ subject }) => subject.signals.obstacle?.time ?? null,
};

/** The seconds of the first and the last row of each traversal that has ended. */
export function traversalsOf(trace: Trace): [from: number, to: number][] {
  const kinds = trace.column(TRAVERSAL.name);
  const spans: [number, number][] = [];
  for (let row = 1, from = 0; row < kinds.length; row++) {
    if (kinds[row] === kinds[row - 1]) continue;
    if (!Number.isNaN(kinds[row - 1])) spans.push([from / TRACE_RATE, (row - 1) / TRACE_RATE]);
    from = row;
  }
  return spans;
}
