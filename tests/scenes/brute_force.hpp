#pragma once

#include <trowel/world/obstacles.hpp>

#include <map>
#include <vector>

namespace trowel::oracle {

/// Solids with no tree: the oracle is asked about every pair whose bounds leave it a chance.
class BruteForce final : public Obstacles {
public:
    explicit BruteForce(std::vector<Solid> solids);

    /// This alone uses the library's exact test, on every solid in turn.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;

private:
    /// A pair, and the stretch of the path along which their bounds meet.
    struct Candidate {
        std::size_t mover;
        std::size_t obstacle;
        double enter;
        double exit;
    };

    using Column = std::pair<int, int>;

    [[nodiscard]] std::vector<Candidate> candidates(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                                    double max_distance) const;
    [[nodiscard]] std::vector<Column> columns_under(const Bounds& bounds) const;

    std::vector<Solid> solids_;
    std::vector<Bounds> bounds_;
    Bounds all_bounds_;
    std::map<Column, std::vector<std::size_t>> columns_;  ///< The solids over each square of the ground.
};

}  // namespace trowel::oracle
