#include "geometry/preconditions.hpp"
#include "world/object_table.hpp"

#include <trowel/world/surroundings.hpp>

#include <cassert>

namespace trowel {

/// The ignored objects' marks in each table's tree, made again whenever somebody's edit has changed it.
class Surroundings::Ignored {
public:
    Ignored(const World& world, std::vector<ObjectId> ids) : ids_(std::move(ids)) {
        for_each_table(world, [](const ObjectTable& /*table*/, const Hidden& /*hidden*/) {});
    }

    /// Calls `visit` with each table that has anything in its tree, and what is hidden of it.
    template <class Visit>
    void for_each_table(const World& world, Visit visit) {
        const auto tables = world.tables();
        for (std::size_t index = 0; index < tables.size(); ++index) {
            if (!tables[index]->tree().empty()) {
                visit(*tables[index], up_to_date(marks_[index], *tables[index]));
            }
        }
    }

private:
    struct Marks {
        Hidden hidden;
        std::optional<std::uint64_t> revision;
    };

    const Hidden& up_to_date(Marks& marks, const ObjectTable& table) const {
        if (marks.revision != table.revision()) {
            std::vector<std::uint32_t> rows;
            rows.reserve(ids_.size());
            for (const ObjectId id : ids_) {
                if (const auto row = table.row_of(id); row && table.solid_count(*row) > 0) {
                    rows.push_back(*row);
                }
            }
            marks = {Hidden(table.tree(), rows), table.revision()};
        }
        return marks.hidden;
    }

    std::vector<ObjectId> ids_;
    std::array<Marks, 2> marks_;
};

Surroundings::Surroundings(const World& world, std::vector<ObjectId> ignored, Land land)
    : world_(&world), land_(land), ignored_(std::make_unique<Ignored>(world, std::move(ignored))) {}

Surroundings::~Surroundings() = default;
Surroundings::Surroundings(Surroundings&& other) noexcept = default;
Surroundings& Surroundings::operator=(Surroundings&& other) noexcept = default;

template <class Visit>
void Surroundings::for_each_land(Visit visit) const {
    if (land_ == Land::counts) {
        visit(world_->ground());
        world_->for_each_scenery(visit);
    }
}

std::optional<Hit> Surroundings::cast_ray(const Ray& ray, double max_distance) const {
    assert(is_unit(ray.direction));
    std::optional<Hit> nearest;
    for_each_land([&](const Obstacles& land) {
        if (const auto hit = land.cast_ray(ray, nearest ? nearest->distance : max_distance)) {
            nearest = hit;
        }
    });
    ignored_->for_each_table(*world_, [&](const ObjectTable& table, const Hidden& hidden) {
        // A baseplate level with the ground is what the player sees, so rounding must not hand the tie to the ground.
        const double reach = nearest ? std::min(nearest->distance + 1e-6, max_distance) : max_distance;
        if (const auto hit = trowel::cast_ray(ray, reach, table, hidden)) {
            const auto& [distance, normal] = hit->surface;
            nearest =
                Hit{distance, ray.at(distance), normal, table.id_at(hit->item), table.solid(hit->item, hit->index)};
        }
    });
    return nearest;
}

std::optional<Contact> Surroundings::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                           double max_distance) const {
    assert(is_unit(direction));
    std::optional<Contact> first;
    const auto try_sweep = [&](const auto& sweep_within) {
        if (!first || !first->overlapping) {
            const std::optional<Contact> contact = sweep_within(first ? first->distance : max_distance);
            first = contact ? contact : first;
        }
    };
    const auto try_obstacles = [&](const Obstacles& obstacles) {
        try_sweep([&](double reach) { return obstacles.sweep(mover, offset, direction, reach); });
    };
    ignored_->for_each_table(*world_, [&](const ObjectTable& table, const Hidden& hidden) {
        try_sweep([&](double reach) { return trowel::sweep(mover, offset, direction, reach, table, hidden); });
    });
    for_each_land(try_obstacles);
    return first;
}

std::optional<double> Surroundings::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                      const Vec3& direction) const {
    assert(is_unit(direction));
    std::optional<double> distance;
    for_each_land([&](const Obstacles& land) {
        distance = distance ? distance : land.distance_to_leave(mover, offset, direction);
    });
    ignored_->for_each_table(*world_, [&](const ObjectTable& table, const Hidden& hidden) {
        distance = distance ? distance : trowel::distance_to_leave(mover, offset, direction, table, hidden);
    });
    return distance;
}

}  // namespace trowel
