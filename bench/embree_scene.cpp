#include "embree_scene.hpp"

#include <array>

namespace trowel::bench {

EmbreeScene::EmbreeScene(std::span<const Solid> blocks) {
    using Quad = std::array<unsigned, 4>;
    // A corner's number has a bit for each axis along which it is on the high side.
    constexpr std::array<Quad, 6> faces{
        {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}};
    RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_QUAD);
    auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                    sizeof(glm::vec3), 8 * blocks.size()));
    auto* quads = static_cast<Quad*>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                             sizeof(Quad), faces.size() * blocks.size()));
    unsigned first = 0;
    for (const Solid& block : blocks) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const Vec3 offset = (Vec3(corner % 2, corner / 2 % 2, corner >> 2U) - 0.5) * block.size;
            corners[first + corner] = block.position + block.rotation.matrix() * offset;
        }
        for (const Quad& face : faces) {
            *quads++ = {first + face[0], first + face[1], first + face[2], first + face[3]};
        }
        first += 8;
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene_, mesh);
    rtcReleaseGeometry(mesh);
    rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_);
}

EmbreeScene::~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
}

double EmbreeScene::cast_ray(const Ray& ray, double max_distance) const {
    const glm::vec3 origin = ray.origin;
    const glm::vec3 direction = ray.direction;
    RTCRayHit cast{};
    cast.ray = {
        origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, static_cast<float>(max_distance),
        ~0U,      0,        0};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_, &cast);
    return cast.ray.tfar;
}

}  // namespace trowel::bench
