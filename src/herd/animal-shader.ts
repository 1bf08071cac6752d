import type { Material } from 'three';
import type { AnimalModel } from './animal-model.js';
import { FRAMES, GAITS } from './gaits.js';
import { STOOPS } from './pose-table.js';

const declarations = (gaits: number): string => /* glsl */ `
  uniform highp sampler2DArray poses;
  uniform float antlers;
  // Two bones, and the second's share.
  attribute vec3 binding;
  // The gait's phase and row, the idle loop's phase, and how far the head is down.
  attribute vec4 motion;
  // The bank in radians, and 1 for a bull.
  attribute vec2 bearing;

  vec3 carried(vec4 point, float bone, vec2 at) {
    return vec3(
      dot(point, texture(poses, vec3(at, 3.0 * bone))),
      dot(point, texture(poses, vec3(at, 3.0 * bone + 1.0))),
      dot(point, texture(poses, vec3(at, 3.0 * bone + 2.0))));
  }

  vec3 posed(vec3 point, float phase, float row) {
    vec2 at = (vec2(phase * ${FRAMES}.0, row) + 0.5) / vec2(${FRAMES + 1}.0, ${gaits + STOOPS}.0);
    vec3 first = carried(vec4(point, 1.0), binding.x, at);
    return binding.z > 0.0 ? mix(first, carried(vec4(point, 1.0), binding.y, at), binding.z) : first;
  }
`;

const body = (gaits: number): string => /* glsl */ `
  vec3 transformed = binding.x == antlers && bearing.y < 0.5 ? vec3(0.0) : position;
  // The head is lowered or turned first, and the gait then carries the result. It looks about only at rest.
  vec3 stooped = posed(transformed, motion.z, ${gaits}.0 + motion.w * ${STOOPS - 1}.0);
  float heed = max(1.0 - smoothstep(0.0, 4.0, motion.y), min(1.0, 4.0 * motion.w));
  transformed = posed(mix(transformed, stooped, heed), motion.x, motion.y);
  // It banks about the ground. Low down that is a shear, so that no hoof sinks or lifts.
  float above = smoothstep(0.0, 0.7, transformed.y);
  transformed.xy = vec2(
    transformed.x * mix(1.0, cos(bearing.x), above) + transformed.y * sin(bearing.x),
    transformed.y * cos(bearing.x) - transformed.x * sin(bearing.x) * above);
`;

/** Makes a material pose its vertices from a model's table. It must be flat shaded, since no normal is posed. */
export function animate<M extends Material>(material: M, { species, poses, antlers }: AnimalModel): M {
  const gaits = GAITS[species].length;
  material.onBeforeCompile = (shader): void => {
    shader.uniforms.poses = { value: poses };
    shader.uniforms.antlers = { value: antlers };
    shader.vertexShader =
      declarations(gaits) + shader.vertexShader.replace('#include <begin_vertex>', body(gaits));
  };
  material.customProgramCacheKey = (): string => `forestep animal ${gaits}`;
  return material;
}
