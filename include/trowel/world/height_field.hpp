#pragma once

#include <trowel/world/obstacles.hpp>

#include <memory>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_heights_a_side = 513;

/// Ground heights at the corners of a grid of squares, which is centred on the world's origin. Each square is two
/// triangles, parted from its low corner to its high one.
struct Heights {
    double spacing = 4;  ///< The distance between neighbouring heights; from 0.05 to 128.
    /// How many heights lie along x. Columns and rows are each from 2 to `max_heights_a_side`.
    std::size_t columns = 0;
    /// The heights, row by row. NaN is a hole: the four squares round it have no ground.
    std::vector<double> values{};

    [[nodiscard]] std::size_t rows() const { return values.size() / columns; }
    [[nodiscard]] Vec3 corner(std::size_t column, std::size_t row) const;
    [[nodiscard]] bool is_sound() const;
};

/// Hilly ground, solid all the way down. Beyond its edges and in its holes there is no ground.
class HeightField final : public Obstacles {
public:
    /// Throws `std::invalid_argument` unless the heights are sound.
    explicit HeightField(Heights heights);
    ~HeightField() override;
    HeightField(const HeightField&) = delete;
    HeightField& operator=(const HeightField&) = delete;

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;
    void add_surfaces(const Bounds& bounds, Surfaces& surfaces) const override;

private:
    class SurfaceIndex;

    [[nodiscard]] double deepest_burial(const Cluster& mover, const Vec3& offset) const;

    std::unique_ptr<const SurfaceIndex> surface_index_;
};

}  // namespace trowel
