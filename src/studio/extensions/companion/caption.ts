import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from 'three';

const SIZE = { width: 512, height: 64 };

/** A line of text in the scene, the same size at any distance. */
export class Caption extends Sprite {
  private readonly canvas = Object.assign(document.createElement('canvas'), SIZE);
  private readonly texture = new CanvasTexture(this.canvas);
  private text = '';

  constructor() {
    super(new SpriteMaterial({ depthTest: false, sizeAttenuation: false, toneMapped: false, fog: false }));
    this.texture.colorSpace = SRGBColorSpace;
    this.material.map = this.texture;
    this.scale.set(0.36, 0.045, 1);
    this.renderOrder = 10;
  }

  say(text: string, color: string): void {
    this.visible = text !== '';
    if (text === this.text) return;
    this.text = text;
    const pen = this.canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.reset();
    pen.font = '600 34px system-ui, sans-serif';
    const width = Math.min(SIZE.width, pen.measureText(text).width + 36);
    pen.fillStyle = '#10141acc';
    pen.roundRect((SIZE.width - width) / 2, 4, width, SIZE.height - 8, 14);
    pen.fill();
    Object.assign(pen, { fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(text, SIZE.width / 2, SIZE.height / 2, SIZE.width - 24);
    this.texture.needsUpdate = true;
  }

  override dispose(): void {
    this.texture.dispose();
    this.material.dispose();
  }
}
