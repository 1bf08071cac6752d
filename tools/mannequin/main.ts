// Authors models/mannequin.vrm. Run `npx tsx tools/mannequin/main.ts` from the repository root.
import { writeFile } from 'node:fs/promises';
import { MathUtils, type Vector3 } from 'three';
import { cut, encloses, type Outline } from './cut';
import { figure } from './figure';
import { mirror, type SkinnedGeometry } from './mirror';
import { type Finish, GRAPHITE, PANELS, type Panel } from './panels';
import { type Grid, planes, polygonize } from './polygonize';
import { flattenSoles, raisePlates } from './relief';
import { remesh } from './remesh';
import type { Face } from './surface';
import { writeVrm } from './write-vrm';

const OUTPUT = 'models/mannequin.vrm';

/** Finest across the fingers, whose gaps would otherwise close. */
const GRID: Grid = [
  planes(0, [0.02, 0.005], [0.72, 0.012], [0.93, 0.005]),
  planes(-0.025, [1.38, 0.012], [1.445, 0.005], [1.79, 0.01]),
  planes(-0.15, [-0.07, 0.01], [-0.046, 0.004], [0.005, 0.0017], [0.08, 0.005], [0.22, 0.01]),
];

/** Metres that an edge may sag below the true surface. It sets the triangle count. */
const SAG = 0.00068;

function spacing({ x, y }: Vector3, radius: number): number {
  const length = Math.sqrt(8 * SAG * radius);
  const [sole, head, hand] = [y < -0.004, y > 1.53, x > 0.73];
  if (sole) return 0.024;
  if (head) return MathUtils.clamp(length, 0.007, 0.013);
  return MathUtils.clamp(length, hand ? 0.0056 : 0.011, 0.024);
}

function finishOf(face: Face): Finish {
  return PANELS.findLast(({ outline }: Panel): boolean => encloses(outline, face))?.finish ?? GRAPHITE;
}

const surface = polygonize(figure, GRID);
remesh(surface, spacing, 18);
cut(
  surface,
  PANELS.map(({ outline }: Panel): Outline => outline),
);

const painted = new Map<Face, Finish>();
for (const face of surface.faces) painted.set(face, finishOf(face));
raisePlates(surface, painted);
flattenSoles(surface, painted);

const parts = new Map<Finish, SkinnedGeometry>();
for (const finish of new Set(painted.values())) {
  parts.set(
    finish,
    mirror([...painted.keys()].filter((face: Face): boolean => painted.get(face) === finish)),
  );
}
const file = await writeVrm(parts);
await writeFile(OUTPUT, file);
console.log(`${OUTPUT}: ${2 * painted.size} triangles, ${Math.round(file.length / 1000)} KB`);
