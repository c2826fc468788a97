// The `art` of `raycast-term/core`: what the built-in sprites and textures are painted with.

export { blue, green, mix, red, rgb } from '../world/color.ts';
export { GLOW, makeTexture, OPAQUE } from '../world/texture.ts';
export { CLEAR, tone } from './canvas.ts';
export { figure, handSprite, held } from './figure.ts';
export { FRAMES, PAINT, prop, sketch } from './prop.ts';
export { arc, ball, joint, mark, moved, pair, plate, rod } from './solids.ts';
