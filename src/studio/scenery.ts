import {
  BoxGeometry,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  MeshStandardMaterial,
  Object3D,
  PlaneGeometry,
} from 'three';
import type { Level, MovingBox } from '../take/level-data.js';
import { placeBox } from '../take/level-instance.js';

const CUBE = new BoxGeometry();
const SHEET = new PlaneGeometry().rotateX(-Math.PI / 2).translate(0, 0.5, 0);
const SOLID = ruled(new MeshStandardMaterial({ roughness: 0.9 }));
const WATER = ruled(
  new MeshStandardMaterial({
    roughness: 0.25,
    transparent: true,
    opacity: 0.55,
    side: DoubleSide,
    depthWrite: false,
  }),
);

/** Rules a material in squares of a metre, by which speed and distance can be judged. */
function ruled(material: MeshStandardMaterial): MeshStandardMaterial {
  material.onBeforeCompile = (shader): void => {
    // In the box's own metres, so that the lines travel with a platform.
    shader.vertexShader = `varying vec3 vMetres;\nvarying vec3 vFace;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `#include <begin_vertex>
      vMetres = position * vec3(length(instanceMatrix[0].xyz), length(instanceMatrix[1].xyz), length(instanceMatrix[2].xyz));
      vFace = abs(normal);`,
    );
    shader.fragmentShader = `varying vec3 vMetres;\nvarying vec3 vFace;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `#include <color_fragment>
      vec3 pixel = fwidth(vMetres) + 1e-5;
      vec3 line = (1.0 - vFace) * clamp(1.0 - (abs(fract(vMetres + 0.5) - 0.5) - 0.006) / pixel, 0.0, 1.0);
      line *= clamp(1.0 - 3.0 * pixel, 0.0, 1.0);
      diffuseColor.rgb *= 1.0 - 0.22 * max(line.x, max(line.y, line.z));`,
    );
  };
  return material;
}

const cube = new Object3D();

/** A level, as it is drawn. */
export class Scenery extends Group {
  private readonly platforms: InstancedMesh;

  constructor(private readonly level: Required<Level>) {
    super();
    this.addBoxes(new InstancedMesh(CUBE, SOLID, level.boxes.length), level.boxes, '#7d8c9c');
    this.addBoxes(new InstancedMesh(SHEET, WATER, level.water.length), level.water, '#2f8fc0').castShadow =
      false;
    this.platforms = this.addBoxes(
      new InstancedMesh(CUBE, SOLID, level.platforms.length),
      level.platforms,
      '#f08a3c',
    );
  }

  moveTo(time: number): void {
    place(this.platforms, this.level.platforms, time);
  }

  override dispose(): void {
    this.removeFromParent();
    for (const mesh of this.children) (mesh as InstancedMesh).dispose();
  }

  private addBoxes(mesh: InstancedMesh, boxes: readonly MovingBox[], color: string): InstancedMesh {
    for (const [i, box] of boxes.entries()) mesh.setColorAt(i, new Color(box.color ?? color));
    place(mesh, boxes, 0);
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }
}

function place(mesh: InstancedMesh, boxes: readonly MovingBox[], time: number): void {
  for (const [i, box] of boxes.entries()) {
    placeBox(cube, box, time).updateMatrix();
    mesh.setMatrixAt(i, cube.matrix);
  }
  mesh.instanceMatrix.needsUpdate = true;
}
