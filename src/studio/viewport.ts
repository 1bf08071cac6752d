import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  type PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';

const SKY = new Color('#bcd3e6');
const DEEP = new Color('#2c7fa3');
const SUN = new Vector3(-9, 20, -7);
/** Metres around the character within which there are shadows. */
const SHADOWS = 14;

/** The canvas, the scene and its light. */
export class Viewport {
  readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  private readonly fog = new Fog(SKY);
  private readonly sun = new DirectionalLight('#fff4e2', 2.3);

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.scene.fog = this.fog;
    this.scene.background = this.fog.color;

    const { sun } = this;
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(2048);
    sun.shadow.normalBias = 0.025;
    sun.shadow.radius = 2;
    Object.assign(sun.shadow.camera, {
      left: -SHADOWS,
      right: SHADOWS,
      top: SHADOWS,
      bottom: -SHADOWS,
      far: 80,
    });
    this.scene.add(sun, sun.target, new HemisphereLight('#e4efff', '#8a8274', 1.5));
  }

  draw(camera: PerspectiveCamera, focus: Vector3, underWater: boolean): void {
    const { canvas, renderer, sun } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.floor(side * ratio)),
    );
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    this.fog.color.copy(underWater ? DEEP : SKY);
    this.fog.near = underWater ? 0 : 45;
    this.fog.far = underWater ? 16 : 240;
    // The light moves in whole metres, or the shadows' edges would crawl.
    sun.target.position.copy(focus).round();
    sun.position.addVectors(sun.target.position, SUN);
    renderer.render(this.scene, camera);
  }
}
