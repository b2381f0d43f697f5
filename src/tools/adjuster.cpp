#include "base/existing.hpp"
#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "rules/reshaping.hpp"
#include "tools/increments.hpp"
#include "world/id_lists.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/free_pieces.hpp>
#include <trowel/tools/adjuster.hpp>
#include <trowel/tools/snapping.hpp>

namespace trowel {
namespace {

using Kind = Adjustment::Kind;

constexpr double degrees_between_tries = 3;
/// Enough to bring a step to well within the touching tolerance.
constexpr int halvings = 22;
/// What is narrowed down to less than this began in contact, and has only used up the tolerance.
constexpr double least_free_degrees = 0.25;
constexpr double least_free_distance = 10 * touch_tolerance;

/// The ids, and those of whatever their solids overlap.
std::vector<ObjectId> with_overlapped(const World& world, const Cluster& cluster, const std::vector<ObjectId>& ids) {
    std::vector<ObjectId> all = ids;
    for (const Solid& solid : cluster.solids()) {
        const auto overlaps_this = [&](const Solid& other) { return overlaps(solid, other); };
        for (const ObjectId id : world.objects_near(bounds_of(solid))) {
            if (!std::ranges::binary_search(ids, id) &&
                std::ranges::any_of(world.solids_of(existing(world.object(id))), overlaps_this)) {
                all.push_back(id);
            }
        }
    }
    sort_and_drop_repeats(all);
    return all;
}

bool is_overlapping(const Surroundings& surroundings, const Cluster& cluster) {
    return surroundings.distance_to_leave(cluster, Vec3{0}, up).has_value();
}

}  // namespace

Result<Adjuster> Adjuster::of(const World& world, std::vector<ObjectId> ids, const Adjustment& adjustment) {
    sort_and_drop_repeats(ids);
    Result<Build> build = objects_of(world, ids);
    if (!build) {
        return build.refusal();
    }
    return Adjuster(world, std::move(ids), std::move(*build), adjustment);
}

Adjuster::Adjuster(const World& world, std::vector<ObjectId> ids, Build build, const Adjustment& adjustment)
    : world_(&world), ids_(std::move(ids)), build_(std::move(build)), adjustment_(adjustment) {}

Command Adjuster::command(double amount) const {
    if (const std::optional<Motion> rigid = motion(amount)) {
        return Reposition{ids_, *rigid};
    }
    return adjustment_.kind == Kind::resize ? Command(Resize{ids_, adjustment_.direction, amount})
                                            : Scale{ids_, factor(amount), adjustment_.pivot};
}

std::optional<Motion> Adjuster::motion(double amount) const {
    if (adjustment_.kind == Kind::turn) {
        return Motion{Rotation::about(adjustment_.direction, amount), adjustment_.pivot};
    }
    return adjustment_.kind == Kind::move ? std::optional(Motion{.offset = adjustment_.direction * amount})
                                          : std::nullopt;
}

Result<Build> Adjuster::result(double amount) const {
    if (const std::optional<Motion> rigid = motion(amount)) {
        return moved(build_, *rigid, world_->lattice());
    }
    Build build = build_;
    for (Object& object : build) {
        auto* part = std::get_if<Part>(&object);
        if (part == nullptr) {
            return Refusal(Reason::invalid, "Pieces cannot be resized");
        }
        part->solid = adjustment_.kind == Kind::resize ? stretched(part->solid, adjustment_.direction, amount)
                                                       : scaled(part->solid, factor(amount), adjustment_.pivot);
        if (const auto flaw = find_flaw(*part)) {
            return Refusal(Reason::invalid, *flaw);
        }
    }
    return build;
}

std::optional<double> Adjuster::grid_step() const {
    if (!has_grid_pieces(build_)) {
        return std::nullopt;
    }
    return adjustment_.kind == Kind::turn ? 90 : world_->lattice().spacing()[longest_axis(adjustment_.direction)];
}

/// How far the parts can shrink before one is of the least size.
double Adjuster::least_amount() const {
    double least = -unlimited;
    for (const Object& object : build_) {
        const auto* part = std::get_if<Part>(&object);
        if (part != nullptr && adjustment_.kind == Kind::resize) {
            const int axis = longest_axis(adjustment_.direction * part->solid.rotation.matrix());
            least = std::max(least, min_part_size - filled_size(part->solid)[axis]);
        } else if (part != nullptr && adjustment_.kind == Kind::scale) {
            const Vec3& size = part->solid.size;
            least = std::max(least, (min_part_size / std::min({size.x, size.y, size.z}) - 1) * adjustment_.length);
        }
    }
    return least;
}

double Adjuster::stepped(double amount, double increment) const {
    const double step = grid_step().value_or(increment);
    const double least = least_amount();
    return quantize(std::max(snapped(amount, step), step > 0 ? std::ceil(least / step) * step : least));
}

Adjuster::Obstruction& Adjuster::obstruction() {
    if (!obstruction_) {
        const std::vector<ObjectId> moving = with_carried(*world_, ids_);
        const bool moves_load = adjustment_.kind == Kind::move && moving.size() > ids_.size();
        Cluster cluster = moves_load ? existing(world_->cluster(moving)) : cluster_of(build_, *world_);
        Surroundings surroundings(*world_, moving);
        if (is_overlapping(surroundings, cluster)) {
            const std::vector<ObjectId> ignored = with_overlapped(*world_, cluster, moving);
            const bool is_in_land = is_overlapping(Surroundings(*world_, ignored), cluster);
            surroundings =
                Surroundings(*world_, ignored, is_in_land ? Surroundings::Land::ignored : Surroundings::Land::counts);
        }
        obstruction_.emplace(Obstruction{std::move(cluster), std::move(surroundings)});
    }
    return *obstruction_;
}

/// An amount that makes no sense is free, so that the judge can say why it makes none.
bool Adjuster::is_free(double amount) {
    const Result<Build> build = result(amount);
    return !build || !is_overlapping(obstruction().surroundings, cluster_of(*build, *world_));
}

double Adjuster::narrow_to_contact(double free, double blocked) {
    if (grid_step()) {
        return free;
    }
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (free + blocked) / 2;
        (is_free(middle) ? free : blocked) = middle;
    }
    return std::abs(free) < (adjustment_.kind == Kind::turn ? least_free_degrees : least_free_distance) ? 0 : free;
}

double Adjuster::turn_until_contact(double degrees) {
    const double sign = degrees < 0 ? -1 : 1;
    const double lap = std::min(std::abs(degrees), 360.0);
    const double stride = grid_step().value_or(degrees_between_tries);
    Swing& swing = swings_[degrees < 0 ? 1 : 0];
    while (!swing.is_stopped && swing.free < lap) {
        const double next = std::min(swing.free + stride, lap);
        swing.is_stopped = !is_free(sign * next);
        swing.free = swing.is_stopped ? sign * narrow_to_contact(sign * swing.free, sign * next) : next;
    }
    return swing.free < lap ? quantize(sign * swing.free) : degrees;
}

double Adjuster::until_contact(double amount) {
    if (adjustment_.kind == Kind::turn) {
        return turn_until_contact(amount);
    }
    const std::optional<double> step = grid_step();
    if (adjustment_.kind == Kind::move || (adjustment_.kind == Kind::resize && amount > 0)) {
        const double sign = amount < 0 ? -1 : 1;
        const auto& [cluster, surroundings] = obstruction();
        if (const auto contact = surroundings.sweep(cluster, Vec3{0}, adjustment_.direction * sign, sign * amount)) {
            const double distance = quantize(contact->distance);
            amount = sign * (step ? std::floor((distance + touch_tolerance) / *step) * *step : distance);
        }
    }
    // What is round grows sideways too.
    return adjustment_.kind == Kind::move || is_free(amount) ? amount : narrow_to_contact(0, amount);
}

}  // namespace trowel
