import cliff from '../../takes/cliff-to-lake.json?raw';
import tour from '../../takes/tour.json?raw';
import { parseTake, type Take } from '../take/take.js';

export const DEMONSTRATIONS: Readonly<Record<string, Take>> = {
  'Slalom, drop and stop': parseTake(tour),
  'Cliff to lake': parseTake(cliff),
};
