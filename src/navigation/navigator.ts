import * as nav from 'navcat';
import { Vector3, type Vector3Like } from 'three';
import type { StaticGeometry, World } from '../world/world.js';
import { Clearance, flatDistance, type Walker } from './clearance.js';
import type { Route } from './route.js';
import { BAND, buildTile, tileSizeOf } from './tile.js';

/** Metres round a route's ends that are searched, at each try. */
export const DETOURS = [2, 6, 14, 30];
/** Metres of a longer way that are planned at once. */
const MAX_LEG = 40;
/** Metres that a route keeps from corners, where there is room. */
const BERTH = 0.2;
const MAX_TILES = 2000;

const target = new Vector3();
const corner = new Vector3();
const nearest = nav.createFindNearestPolyResult();

/** Sets `end` to as much of the way between two points as is planned at once, and returns that share of it. */
export function legEnd(from: Vector3, to: Vector3Like, end: Vector3): number {
  const share = Math.min(1, MAX_LEG / flatDistance(from, to));
  end.lerpVectors(from, to, share);
  return share;
}

/**
 * Finds routes. Tiles of mesh are built where a straight walk won't do. A search sees only the tiles round its
 * own ends, linked in a fixed order, so what was built before never changes its answer.
 */
export class Navigator {
  readonly clearance: Clearance;
  /** Those of the mesh that was last asked for. */
  readonly tilesInUse: nav.NavMeshTileParams[] = [];
  private readonly tiles = new Map<string, nav.NavMeshTileParams | null>();
  private readonly builtFrom = { solid: null as StaticGeometry['solid'], waters: 0 };
  private window = '';
  private mesh = nav.createNavMesh();

  constructor(
    private readonly world: World,
    walker: Walker,
  ) {
    this.clearance = new Clearance(world, walker);
  }

  get tileCount(): number {
    return this.tiles.size;
  }

  configure(walker: Walker): void {
    const before = this.clearance.walker;
    const keys = ['radius', 'height', 'stepHeight', 'maxSlope', 'wadeDepth', 'floatDepth'] as const;
    if (keys.some((key) => before[key] !== walker[key])) this.forget();
    this.clearance.walker = walker;
  }

  /**
   * Fills in a route to a point, or to the nearest place that can be reached. `detour` indexes `DETOURS`. A point
   * that is only on the way to another, `onward`, is searched for in the tiles of that longer way.
   */
  plan(from: Vector3, to: Vector3Like, route: Route, detour = 0, onward = to): Route {
    const { clearance } = this;
    const share = legEnd(from, to, target);
    route.clear();
    if (share < 1 ? clearance.walk(from, target, 0.02) === 'clear' : clearance.connects(from, target, 0.02))
      return route.add(clearance.reached);
    legEnd(from, onward, corner);
    const corners = this.search(this.meshAround(from, corner, DETOURS[detour]), from, target);
    for (const point of corners) {
      clearance.ground(point, 0.3);
      if (clearance.fits(clearance.ease(corner.copy(point), BERTH), 0)) point.copy(corner);
    }
    const end = corners.at(-1);
    if (!end) {
      clearance.walk(from, target);
      route.add(clearance.reached);
    } else if (flatDistance(end, target) < 0.5 && clearance.connects(end, target))
      end.copy(clearance.reached);
    for (const [i, point] of corners.entries()) {
      const last = route.count > 0 ? route.end : from;
      if (point !== end && clearance.connects(last, corners[i + 1], 0.05)) continue;
      // The mesh knows of the ground, but nothing of a platform that stands in the way.
      const blocked = clearance.walk(last, point, -0.25 * clearance.walker.radius) === 'wall';
      route.add(blocked ? clearance.reached : point);
      if (blocked) break;
    }
    const off = route.count > 0 ? flatDistance(route.end, target) : Infinity;
    route.complete &&= share < 1 ? off < MAX_LEG / 4 : off < 0.5 && Math.abs(route.end.y - to.y) < 1;
    return route;
  }

  /** Metres on the level from a point to the mesh. */
  distanceToMesh(point: Vector3): number {
    const mesh = this.meshAround(point, point, 1);
    nav.findNearestPoly(nearest, mesh, point.toArray(), [1, 0.6, 1], nav.ANY_QUERY_FILTER);
    return nearest.success ? flatDistance(point, corner.fromArray(nearest.position)) : Infinity;
  }

  private search(mesh: nav.NavMesh, from: Vector3, to: Vector3): Vector3[] {
    const locate = (point: Vector3, ...reaches: number[]): nav.FindNearestPolyResult | undefined => {
      const found = nav.createFindNearestPolyResult();
      const within = (reach: number): boolean =>
        nav.findNearestPoly(found, mesh, point.toArray(), [reach, reach, reach], nav.ANY_QUERY_FILTER)
          .success;
      return reaches.some(within) ? found : undefined;
    };
    const start = locate(from, 2 * this.clearance.walker.radius + 0.2);
    const end = locate(to, 1, 4, MAX_LEG, BAND);
    if (!start || !end) return [];
    const pathTo = ({ nodeRef, position }: nav.FindNearestPolyResult): nav.FindNodePathResult =>
      nav.findNodePath(mesh, start.nodeRef, nodeRef, start.position, position, nav.ANY_QUERY_FILTER);
    let found = pathTo(end);
    if (found.flags & nav.FindNodePathResultFlags.PARTIAL_PATH) {
      // navcat ends at the polygon whose way in is nearest, which may be metres from the nearest place.
      const on = nav.createGetClosestPointOnPolyResult();
      let least = Infinity;
      for (const [{ nodeRef }] of Object.values(found.nodes)) {
        nav.getClosestPointOnPoly(on, mesh, nodeRef, to.toArray());
        const distance = corner.fromArray(on.position).distanceTo(to);
        if (distance >= least) continue;
        least = distance;
        Object.assign(end, { nodeRef, position: corner.toArray() });
      }
      found = pathTo(end);
    }
    if (!found.success) return [];
    const { path } = nav.findStraightPath(mesh, start.position, end.position, found.path);
    return path.map(({ position }) => new Vector3().fromArray(position));
  }

  /** The mesh within some metres of the box between two points. */
  meshAround(a: Vector3, b: Vector3, margin: number): nav.NavMesh {
    const { staticGeometry } = this.world;
    if (!staticGeometry) return this.mesh;
    const { builtFrom, tiles } = this;
    const { walker } = this.clearance;
    if (
      builtFrom.solid !== staticGeometry.solid ||
      builtFrom.waters !== staticGeometry.water.length ||
      tiles.size > MAX_TILES
    )
      this.forget();
    builtFrom.solid = staticGeometry.solid;
    builtFrom.waters = staticGeometry.water.length;
    const size = tileSizeOf(walker);
    const [x0, x1, z0, z1] = (['x', 'z'] as const).flatMap((axis) => [
      Math.floor((Math.min(a[axis], b[axis]) - margin) / size),
      Math.floor((Math.max(a[axis], b[axis]) + margin) / size),
    ]);
    const band = Math.round(a.y / BAND);
    const window = `${x0} ${x1} ${z0} ${z1} ${band}`;
    if (window === this.window) return this.mesh;
    this.window = window;
    this.tilesInUse.length = 0;
    this.mesh = Object.assign(nav.createNavMesh(), { tileWidth: size, tileHeight: size });
    for (let x = x0; x <= x1; x++) {
      for (let z = z0; z <= z1; z++) {
        const key = `${x} ${z} ${band}`;
        if (!tiles.has(key)) tiles.set(key, buildTile(staticGeometry, walker, x, z, band));
        const tile = tiles.get(key);
        if (!tile) continue;
        nav.addTile(this.mesh, nav.buildTile(tile));
        this.tilesInUse.push(tile);
      }
    }
    return this.mesh;
  }

  private forget(): void {
    this.tiles.clear();
    this.window = '';
  }
}
