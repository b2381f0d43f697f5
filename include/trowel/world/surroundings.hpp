#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// A world's objects, ground and scenery as one obstacle. It follows the world's changes, and must not outlive it.
class Surroundings final : public Obstacles {
public:
    /// Whether the ground and the scenery count as obstacles.
    enum class Land : std::uint8_t { counts, ignored };

    /// The `ignored` objects, such as those being dragged, are left out.
    explicit Surroundings(const World& world, std::vector<ObjectId> ignored = {}, Land land = Land::counts);
    ~Surroundings() override;
    Surroundings(Surroundings&& other) noexcept;
    Surroundings& operator=(Surroundings&& other) noexcept;

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, double max_distance) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                               double max_distance) const override;
    [[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                          const Vec3& direction) const override;

private:
    class Ignored;

    template <class Visit>
    void for_each_land(Visit visit) const;

    const World* world_;
    Land land_;
    std::unique_ptr<Ignored> ignored_;
};

}  // namespace trowel
