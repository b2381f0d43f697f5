export interface Pixel {
  x: number;
  y: number;
}
