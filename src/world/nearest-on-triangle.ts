import type { Triangle, Vector3 } from 'three';

/** `Triangle.closestPointToPoint` in plain numbers. That one allocates, and is called hundreds of times a frame. */
export function nearestOnTriangle({ a, b, c }: Triangle, point: Vector3, target: Vector3): Vector3 {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const vv = vx * vx + vy * vy + vz * vz;
  const pu = (point.x - a.x) * ux + (point.y - a.y) * uy + (point.z - a.z) * uz;
  const pv = (point.x - a.x) * vx + (point.y - a.y) * vy + (point.z - a.z) * vz;
  // The point on the plane is a + s·u + t·v.
  let s = (pu * vv - pv * uv) / (uu * vv - uv * uv);
  let t = (pv * uu - pu * uv) / (uu * vv - uv * uv);

  if (!(s >= 0 && t >= 0 && s + t <= 1)) {
    const onAb = Math.min(1, Math.max(0, pu / uu));
    const onAc = Math.min(1, Math.max(0, pv / vv));
    const onBc = Math.min(1, Math.max(0, (pv - pu + uu - uv) / (uu - 2 * uv + vv)));
    // Only an edge that the point lies beyond can be nearest. Beyond two, it is the one not met at their corner.
    const useAb = t < 0 && (s < 0 ? onAb > 0 : s + t <= 1 || onAb < 1);
    const useAc = !useAb && s < 0 && (t < 0 || s + t <= 1 || onAc < 1);
    s = useAb ? onAb : useAc ? 0 : 1 - onBc;
    t = useAb ? 0 : useAc ? onAc : onBc;
  }
  target.x = a.x + s * ux + t * vx;
  target.y = a.y + s * uy + t * vy;
  target.z = a.z + s * uz + t * vz;
  return target;
}
