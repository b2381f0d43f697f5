#include "world/part_table.hpp"

#include <trowel/world/surroundings.hpp>

namespace trowel {

/// The ignored objects' marks in the tree, made again whenever somebody's edit has changed it.
class Surroundings::Ignored {
public:
    Ignored(const PartTable& parts, std::vector<ObjectId> ids) : ids_(std::move(ids)) { mark(parts); }

    const Hidden& in(const PartTable& parts) {
        if (revision_ != parts.revision()) {
            mark(parts);
        }
        return hidden_;
    }

private:
    void mark(const PartTable& parts) {
        std::vector<std::uint32_t> slots;
        slots.reserve(ids_.size());
        for (const ObjectId id : ids_) {
            if (const auto slot = parts.slot_of(id)) {
                slots.push_back(*slot);
            }
        }
        hidden_ = Hidden(parts.tree(), slots);
        revision_ = parts.revision();
    }

    std::vector<ObjectId> ids_;
    Hidden hidden_;
    std::uint64_t revision_ = 0;
};

Surroundings::Surroundings(const World& world, std::vector<ObjectId> ignored)
    : world_(&world), ignored_(std::make_unique<Ignored>(*world.parts_, std::move(ignored))) {}

Surroundings::~Surroundings() = default;
Surroundings::Surroundings(Surroundings&& other) noexcept = default;
Surroundings& Surroundings::operator=(Surroundings&& other) noexcept = default;

std::optional<Hit> Surroundings::cast_ray(const Ray& ray, double max_distance) const {
    std::optional<Hit> nearest;
    for (const auto& scenery : world_->scenery_) {
        if (const auto hit = scenery->cast_ray(ray, nearest ? nearest->distance : max_distance)) {
            nearest = hit;
        }
    }
    // A baseplate level with the ground is what the player sees, so rounding must not hand the tie to the ground.
    const double reach = nearest ? std::min(nearest->distance + 1e-6, max_distance) : max_distance;
    const PartTable& parts = *world_->parts_;
    if (const auto hit = trowel::cast_ray(ray, reach, parts, ignored_->in(parts))) {
        const auto& [distance, normal] = hit->surface;
        return Hit{distance, ray.at(distance), normal, parts.id_at(hit->item), parts.solid(hit->item)};
    }
    return nearest;
}

std::optional<Contact> Surroundings::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                           double max_distance) const {
    const PartTable& parts = *world_->parts_;
    auto first = trowel::sweep(mover, offset, direction, max_distance, parts, ignored_->in(parts));
    for (const auto& scenery : world_->scenery_) {
        if (first && first->overlapping) {
            break;
        }
        if (const auto contact = scenery->sweep(mover, offset, direction, first ? first->distance : max_distance)) {
            first = contact;
        }
    }
    return first;
}

std::optional<double> Surroundings::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                      const Vec3& direction) const {
    for (const auto& scenery : world_->scenery_) {
        if (const auto distance = scenery->distance_to_leave(mover, offset, direction)) {
            return distance;
        }
    }
    const PartTable& parts = *world_->parts_;
    return trowel::distance_to_leave(mover, offset, direction, parts, ignored_->in(parts));
}

}  // namespace trowel
