// How the preview turns and is looked at. Angles are in degrees.

export interface Turntable {
  fieldOfView: number;
  /** Degrees in a sixtieth of a second. */
  speed: number;
  isIsometric: boolean;
}

export const fieldsOfView = { least: 7, usual: 10, most: 15 };
export const speeds = { least: 0, usual: 1, most: 3 };

const usualElevation = 22;
/** From here, the three edges at a cube's corner look equally long. */
const isometricPose = { turn: 45, elevation: (Math.atan(Math.SQRT1_2) * 180) / Math.PI };
const degreesPerWheelPixel = 0.01;
const margin = 1.04;

/** From what was stored, which may be anything. */
export function turntableFrom(stored: Record<string, unknown>): Turntable {
  return {
    fieldOfView: within(fieldsOfView, stored.fieldOfView),
    speed: within(speeds, stored.speed),
    isIsometric: stored.isIsometric === true,
  };
}

/** Rolling the wheel toward oneself widens the view. */
export function zoomed(fieldOfView: number, wheelPixels: number): number {
  return within(fieldsOfView, fieldOfView + wheelPixels * degreesPerWheelPixel);
}

export function turnAfter(turn: number, { speed, isIsometric }: Turntable, seconds: number): number {
  return isIsometric ? turn : (turn + speed * 60 * seconds) % 360;
}

/** How far the subject is turned, and from how high it is seen. */
export function poseOf({ isIsometric }: Turntable, turn: number): { turn: number; elevation: number } {
  return isIsometric ? isometricPose : { turn, elevation: usualElevation };
}

/** From where a sphere just fits the usual field of view, in a picture `aspect` times as wide as it is high. */
export function distanceToFit(radius: number, aspect: number): number {
  return (margin * radius) / Math.sin(Math.atan(halfHeightAt(1, fieldsOfView.usual) * Math.min(aspect, 1)));
}

/** Of what is in view at a distance. The isometric view takes in as much, and so zooms alike. */
export function halfHeightAt(distance: number, fieldOfView: number): number {
  return distance * Math.tan((fieldOfView * Math.PI) / 360);
}

function within({ least, usual, most }: typeof speeds, value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) ? Math.min(Math.max(value, least), most) : usual;
}
