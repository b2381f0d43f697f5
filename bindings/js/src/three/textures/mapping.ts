/**
 * Vertex GLSL that lays a tile on a part. It works in the part's own frame and in world units, so that a texture moves
 * with its part and keeps its scale. It needs no more than the part's transform and the model's `wrap`.
 */
export const mappingGlsl = /* glsl */ `
  // Where a vertex lies on the unfolded surface, and the directions in which that grows.
  struct Chart { vec2 place; vec3 right; vec3 up; };

  vec3 flattened(vec3 direction, vec3 facing) {
    return direction - facing * dot(direction, facing);
  }

  // Whichever of the part's axes scores best, as it lies on the face. Ties go to y, and then to x.
  vec3 bestAxis(vec3 scores, vec3 facing) {
    scores *= vec3(1.001, 1.002, 1.0);
    vec3 axis = scores.y >= max(scores.x, scores.z) ? vec3(0, 1, 0) : scores.x >= scores.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
    return normalize(flattened(axis, facing));
  }

  Chart flatChart(vec3 point, vec3 facing, vec3 size, vec3 skyward, bool hasGrain) {
    vec3 inFace = sqrt(max(1.0 - facing * facing, 0.0));
    vec3 uphill = flattened(skyward, facing);
    vec3 up;
    if (hasGrain || length(uphill) < 0.05) {
      // The grain of a cube lies level.
      up = cross(facing, bestAxis(size * inFace * vec3(1.0, 0.99, 1.0), facing));
    } else {
      up = bestAxis(abs(uphill) / max(inFace, 0.01), facing);
      up *= sign(dot(up, uphill));
    }
    vec3 right = cross(up, facing);
    vec2 corner = -0.5 * vec2(dot(size, abs(right)), dot(size, abs(up)));
    return Chart(vec2(dot(point, right), dot(point, up)) - corner, right, up);
  }

  // Stretched to whole tiles, so that there is no seam, unless that would change their scale too much.
  float girthOf(float diameter, float tile) {
    float tileCount = PI * diameter / tile;
    return tile * (tileCount < 0.8 ? tileCount : floor(tileCount + 0.65));
  }

  Chart cylinderChart(vec3 point, float turn, vec3 size, vec3 skyward, bool hasGrain, float tile) {
    vec3 around = vec3(0.0, -sin(PI2 * turn), cos(PI2 * turn));
    vec3 along = vec3(skyward.x < -0.5 ? -1.0 : 1.0, 0.0, 0.0);
    vec2 place = vec2(turn * girthOf(size.y, tile), dot(point, along) + 0.5 * size.x);
    if (hasGrain || abs(skyward.x) < 0.7) {
      return Chart(place.yx, along, around);
    }
    return Chart(place, around, along);
  }

  // By longitude and latitude, which pinches at the poles: the fragment shader patches those.
  Chart ballChart(float turn, float latitude, vec3 facing, float diameter, float tile) {
    vec3 east = vec3(sin(PI2 * turn), 0.0, cos(PI2 * turn));
    return Chart(vec2(turn * girthOf(0.9 * diameter, tile), 0.5 * diameter * latitude), east, cross(facing, east));
  }

  Chart chartOf(vec3 wrap, vec3 size, vec3 skyward, bool hasGrain, float tile) {
    vec3 facing = normalize(normal / size);
    if (wrap.z > 1.5) {
      return ballChart(wrap.x, wrap.y, facing, size.x, tile);
    }
    if (wrap.z > 0.5) {
      return cylinderChart(position * size, wrap.x, size, skyward, hasGrain, tile);
    }
    return flatChart(position * size, facing, size, skyward, hasGrain);
  }
`;
