import {
  BoxGeometry,
  Group,
  InstancedMesh,
  Line3,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Triangle,
  Vector3,
} from 'three';
import { ExtendedTriangle } from 'three-mesh-bvh';
import { expect, test } from 'vitest';
import { MeshWorld } from '../../src/index.ts';
import { Rehearsal } from '../../src/testing/index.ts';
import { createHit } from '../../src/world/collider.ts';
import { nearestOnTriangle } from '../../src/world/nearest-on-triangle.ts';
import { seeded } from '../support/random.js';
import { FORWARD, toward } from '../support/scenes.js';

const random = seeded(1);
const somewhere = (range) => new Vector3(random(-range, range), random(-range, range), random(-range, range));

test('the nearest point of a triangle is the one that three finds', () => {
  for (let i = 0; i < 20_000; i++) {
    const [triangle, point] = [new Triangle(somewhere(2), somewhere(2), somewhere(2)), somewhere(4)];
    expect(
      nearestOnTriangle(triangle, point, new Vector3()).distanceTo(
        triangle.closestPointToPoint(point, new Vector3()),
      ),
    ).toBeLessThan(1e-9);
  }
});

test('a sweep stops where small steps along it first touch', () => {
  const capsule = { radius: 0.3, height: 1.8 };
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const corners = [somewhere(2), somewhere(2), somewhere(2)];
    const mesh = new Mesh();
    mesh.geometry.setFromPoints(corners);
    const triangle = new ExtendedTriangle(...corners);
    const from = somewhere(1).setLength(6);
    const motion = somewhere(1).sub(from).multiplyScalar(2);
    const gapAt = (share) => {
      const foot = from.clone().addScaledVector(motion, share);
      return (
        triangle.closestPointToSegment(
          new Line3(foot.clone().setY(foot.y + 0.3), foot.clone().setY(foot.y + 1.5)),
        ) - 0.3
      );
    };
    const first = Array.from({ length: 500 }, (_, k) => k / 500).find((share) => gapAt(share) < -0.001);
    const hit = createHit();
    if (new MeshWorld(mesh).createCollider().sweep(from, motion, capsule, hit)) {
      hits++;
      expect(gapAt(hit.fraction)).toBeCloseTo(0, 3);
      expect(hit.fraction).toBeLessThanOrEqual(first ?? 1);
    } else {
      expect(first).toBeUndefined();
    }
  }
  expect(hits).toBeGreaterThan(150);
});

test('it runs over rolling terrain of many triangles without leaving it or losing speed', () => {
  const heightAt = (x, z) => Math.sin(x / 2) * Math.cos(z / 3);
  const geometry = new PlaneGeometry(80, 80, 200, 200).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  const run = new Rehearsal({ world: new MeshWorld(new Mesh(geometry)) }).hold({ move: toward(50) }, 0.25);
  for (let i = 1; i <= 100; i++) {
    const { mode, position: at } = run.hold({ move: toward(50) }, 0.05).signals;
    expect(mode).toBe('ground');
    expect(Math.abs(at.y - heightAt(at.x, at.z))).toBeLessThan(0.05);
    expect(Math.hypot(at.x, at.z)).toBeCloseTo(0.625 + 0.25 * i, 3);
  }
});

test('instances collide where they are drawn, 10 km from the origin too', () => {
  const blocks = new InstancedMesh(new BoxGeometry(8, 2, 8), undefined, 2);
  blocks.setMatrixAt(0, new Matrix4().setPosition(0, -1, 0));
  blocks.setMatrixAt(1, new Matrix4().setPosition(0, 1, 7));
  const far = new Group().add(blocks);
  far.position.set(10_000.1, 0, 10_000.1);
  const { position } = new Rehearsal({ world: new MeshWorld(far), position: far.position }).hold(
    FORWARD,
    2,
  ).signals;
  expect(position.z).toBeCloseTo(10_002.8, 6);
});

test('a mesh with a broken vertex is named', () => {
  const mesh = Object.assign(new Mesh(new BoxGeometry()), { name: 'rock' });
  mesh.geometry.attributes.position.setX(3, Number.NaN);
  expect(() => new MeshWorld(mesh)).toThrow('mesh "rock": vertex 3 is not at a finite position');
});
