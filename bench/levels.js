import { BoxGeometry, Group, Mesh, PlaneGeometry } from 'three';

export function floor() {
  return new Group().add(new Mesh(new BoxGeometry(20_000, 1, 20_000)).translateY(-0.5));
}

/** Low hills of about so many triangles, in cells of `cell` metres, with a pillar every 30 m. The middle is at 0. */
export function hills(triangles, cell = 1) {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const ground = new PlaneGeometry(cells * cell, cells * cell, cells, cells).rotateX(-Math.PI / 2);
  const { position } = ground.attributes;
  for (let i = 0; i < position.count; i++)
    position.setY(i, 1.5 * Math.sin(position.getX(i) / 11) * Math.sin(position.getZ(i) / 13));
  const level = new Group().add(new Mesh(ground));
  for (let x = -135; x < 150; x += 30) {
    for (let z = -135; z < 150; z += 30)
      level.add(new Mesh(new BoxGeometry(1, 10, 1)).translateX(x).translateZ(z));
  }
  return level;
}
