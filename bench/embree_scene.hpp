#pragma once

#include <trowel/geometry/solid.hpp>

#include <embree4/rtcore.h>

#include <span>

namespace trowel::bench {

/// Blocks as one mesh of six quads each, under Embree's best tree, for single rays on one thread.
class EmbreeScene {
public:
    explicit EmbreeScene(std::span<const Solid> blocks);
    ~EmbreeScene();
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    /// To the nearest surface; `max_distance` if there is none.
    [[nodiscard]] double cast_ray(const Ray& ray, double max_distance) const;

private:
    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
};

}  // namespace trowel::bench
