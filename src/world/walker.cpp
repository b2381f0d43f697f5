#include "geometry/preconditions.hpp"
#include "world/character_obstacles.hpp"
#include "world/metered_walker.hpp"
#include "world/quantization.hpp"

#include <trowel/world/walker.hpp>

#include <algorithm>

namespace trowel {
namespace {

constexpr int most_slides = 6;
/// A slide leads away from its surface by this share of its length, since a round shape's normal is not exact.
constexpr double slide_bias = 1e-3;
/// A sweep may overshoot by less than this, which must not add up along a wall.
constexpr double wall_gap = 2e-4;
constexpr double negligible = 1e-6;

// In shares of a character's radius, its speed and its height.
constexpr double toehold = 0.05;
constexpr double grip = 0.25;
constexpr double climbing_speed = 0.6;
constexpr double fastest_fall = 40;

Vec3 level(const Vec3& vector) {
    return {vector.x, 0, vector.z};
}

Vec3 along_surface(const Vec3& motion, const Vec3& normal) {
    const Vec3 sliding = motion - normal * std::min(glm::dot(motion, normal), 0.0);
    return sliding + normal * (slide_bias * glm::length(sliding));
}

/// Keeps its way on the map, so that a slope turns nobody aside.
Vec3 up_slope(const Vec3& motion, const Vec3& normal) {
    const Vec3 way = level(motion);
    return way + up * (-glm::dot(way, normal) / normal.y + slide_bias * glm::length(way));
}

Vec3 way_of(const MoveInput& input) {
    const Vec3 way = Vec3{input.x, 0, input.z} / MoveInput::full_speed;
    return way / std::max(glm::length(way), 1.0);
}

}  // namespace

Solid CharacterSettings::body_at(const Vec3& feet) const {
    static const Rotation upright = Rotation::about({0, 0, 1}, 90);
    return {Shape::cylinder, feet + up * (height / 2), {height, 2 * radius, 2 * radius}, upright};
}

MoveInput MoveInput::along(const Vec3& way, bool jumps) {
    const Vec3 share = direction_of(level(way)).value_or(Vec3{0}) * std::fmin(glm::length(level(way)), 1.0);
    const Vec3 steps = glm::round(share * full_speed);
    return {static_cast<std::int8_t>(steps.x), static_cast<std::int8_t>(steps.z), jumps};
}

/// One character, during one tick.
class Walker::MoveSolver {
public:
    MoveSolver(const Walker& walker, const World& world, const CharacterState& state, WorkMeter& meter)
        : walker_(walker),
          character_settings_(walker.character_settings_),
          state_(state),
          obstacles_(world, walker.kind_, meter) {
        require_argument(is_finite(state.feet) && std::isfinite(state.rise), "A gait must be finite");
    }

    [[nodiscard]] CharacterState take(const MoveInput& input) {
        if (obstacles_.distance_to_leave(walker_.body_, state_.feet, up)) {
            step_out();
        }
        const Vec3 way = way_of(input);
        if (input.jumps && state_.footing != Footing::air) {
            state_.footing = Footing::air;
            state_.rise = std::sqrt(2 * walker_.gravity_ * character_settings_.jump_height);
        }
        walk(way * (character_settings_.speed * tick_seconds));
        if (holds_truss(way)) {
            climb(glm::length(way));
        } else if (state_.footing != Footing::ground || !keep_to_ground()) {
            fly();
        }
        return {quantize(state_.feet), state_.rise, state_.footing};
    }

    [[nodiscard]] CharacterState stand() {
        state_.feet.y += distance_to_free(up, unlimited).value_or(0);
        const Footing footing = keep_to_ground() ? Footing::ground : Footing::air;
        return {quantize(state_.feet), 0, footing};
    }

private:
    [[nodiscard]] std::optional<double> distance_to_free(const Vec3& direction, double most) const {
        return obstacles_.distance_to_free(walker_.body_, state_.feet, direction, most);
    }

    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& direction, double distance) const {
        return obstacles_.sweep(walker_.body_, from, direction, distance);
    }

    [[nodiscard]] bool is_floor(const std::optional<Contact>& contact) const {
        return contact && !contact->overlapping && contact->normal.y >= walker_.least_upright_;
    }

    /// Also true on the edge of a ramp, where the two shapes touch at a steeper angle than the ramp's own.
    [[nodiscard]] bool can_stand(const Vec3& feet, const std::optional<Contact>& contact) const {
        if (!contact || contact->overlapping || contact->normal.y <= 0 || is_floor(contact)) {
            return is_floor(contact);
        }
        const double inch = toehold * character_settings_.radius;
        const Vec3 beyond_rim = feet - glm::normalize(level(contact->normal)) * (character_settings_.radius + inch / 2);
        const std::optional<Hit> under = obstacles_.cast_ray({beyond_rim + up * inch, -up}, 2 * inch);
        return (under && under->distance > 0 && under->normal.y >= walker_.least_upright_) ||
               is_below_crest(feet, contact->normal);
    }

    /// Whether a steep side has its top within a step, as a pipe's or a low ridge's has. So those are walked over.
    [[nodiscard]] bool is_below_crest(const Vec3& feet, const Vec3& normal) const {
        const Vec3 ahead = feet - glm::normalize(level(normal)) * character_settings_.radius;
        const double lift =
            obstacles_.distance_to_free(walker_.body_, ahead, up, character_settings_.step_height).value_or(0);
        return lift > 0 && is_floor(sweep(ahead + up * lift, -up, lift));
    }

    /// Through what it overlaps, and nothing else: or a block dropped on it would push it through a wall. With no such
    /// way out, what it overlaps is no obstacle for this tick.
    void step_out() {
        CharacterObstacles others = obstacles_.without_overlapped(character_settings_.body_at(state_.feet));
        Vec3 way_out{0};
        double shortest = unlimited;
        for (const Vec3& way : {up, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
            const double distance = distance_to_free(way, shortest).value_or(unlimited);
            if (distance >= shortest) {
                continue;
            }
            const auto bar =
                others.sweep(walker_.body_, state_.feet, way, std::min(distance, max_coordinate) - touch_tolerance);
            if (!bar || bar->overlapping) {
                way_out = way * distance;
                // Anything that a step would clear is stepped onto, as a floor is that has been laid under its feet.
                shortest = way == up && distance <= character_settings_.step_height ? 0 : distance;
            }
        }
        state_.feet += way_out;
        if (shortest == unlimited) {
            obstacles_ = std::move(others);
        }
    }

    /// Moves as far as it can, and leaves in `motion` what it could not.
    std::optional<Contact> advance(Vec3& motion, double gap) {
        const double length = glm::length(motion);
        if (length < negligible) {
            return std::nullopt;
        }
        const std::optional<Contact> contact = sweep(state_.feet, motion / length, length);
        const double share = contact ? std::max(contact->distance - gap, 0.0) / length : 1;
        state_.feet += motion * share;
        motion *= 1 - share;
        return contact;
    }

    void walk(const Vec3& wish) {
        Vec3 motion = wish;
        const double highest = state_.feet.y + character_settings_.step_height;
        for (int slide = 0; slide < most_slides && glm::dot(motion, wish) > 0; ++slide) {
            const std::optional<Contact> contact = advance(motion, wall_gap);
            if (!contact || contact->overlapping) {
                return;
            }
            const Vec3 wall = direction_of(level(contact->normal)).value_or(-glm::normalize(wish));
            if (is_floor(contact)) {
                motion = up_slope(motion, contact->normal);
            } else if (state_.footing != Footing::ground || !step_up(wall, highest)) {
                motion = along_surface(motion, wall);
            }
        }
    }

    /// Straight ahead there may be a doorpost, beside the threshold.
    bool step_up(const Vec3& wall, double highest) {
        const Vec3 ahead = -wall * (toehold * character_settings_.radius + 2 * touch_tolerance);
        const Vec3 aside = glm::cross(up, ahead) * 2.0;
        return step_onto(ahead, highest) || step_onto(ahead + aside, highest) || step_onto(ahead - aside, highest);
    }

    /// Rises just enough to get a toe onto the ledge, so that a low lintel over a threshold is no bar.
    bool step_onto(const Vec3& reach, double highest) {
        const Vec3 toe = state_.feet + reach;
        const std::optional<double> lift = obstacles_.distance_to_free(walker_.body_, toe, up, highest - toe.y);
        if (!lift || *lift == 0 || !can_stand(toe + up * *lift, sweep(toe + up * *lift, -up, *lift))) {
            return false;
        }
        if (sweep(state_.feet, up, *lift - touch_tolerance / 2)) {
            return false;
        }
        state_.feet.y += *lift;
        return true;
    }

    /// So that it goes down stairs and slopes on its feet.
    bool keep_to_ground() {
        const std::optional<Contact> contact = sweep(state_.feet, -up, character_settings_.step_height);
        const Vec3 feet = state_.feet - up * (contact && contact->distance > negligible ? contact->distance : 0);
        const bool is_supported = can_stand(feet, contact);
        state_.feet = is_supported ? feet : state_.feet;
        return is_supported;
    }

    /// It takes hold by walking into one, and keeps hold while it does not walk away.
    [[nodiscard]] bool holds_truss(const Vec3& way) const {
        const std::optional<Vec3> ahead = direction_of(way);
        const double reach = grip * character_settings_.radius;
        CharacterSettings hands = character_settings_;
        hands.radius += ahead ? 0 : reach;
        const Solid probe = hands.body_at(state_.feet + ahead.value_or(Vec3{0}) * reach);
        return (ahead || state_.footing == Footing::truss) && state_.rise <= 0 && obstacles_.meets_truss(probe);
    }

    void climb(double effort) {
        Vec3 motion = up * (effort * climbing_speed * character_settings_.speed * tick_seconds);
        advance(motion, wall_gap);
        state_.footing = Footing::truss;
        state_.rise = 0;
    }

    void fly() {
        const double rise =
            std::max(state_.rise - walker_.gravity_ * tick_seconds, -fastest_fall * character_settings_.height);
        Vec3 motion = up * ((state_.rise + rise) / 2 * tick_seconds);
        const double wish = motion.y;
        const double start = state_.feet.y;
        state_.footing = Footing::air;
        state_.rise = rise;
        bool has_touched = false;
        for (int slide = 0; slide < most_slides && motion.y * wish > 0; ++slide) {
            const std::optional<Contact> contact = advance(motion, wish > 0 ? wall_gap : 0);
            has_touched = has_touched || contact;
            if (!contact) {
                break;
            }
            if (wish > 0 ? contact->normal.y <= -walker_.least_upright_ : can_stand(state_.feet, contact)) {
                state_ = {state_.feet, 0, wish > 0 ? Footing::air : Footing::ground};
                return;
            }
            motion = along_surface(motion, contact->normal);
        }
        // Wedged between steep slopes, it must be able to jump out.
        if (has_touched && wish < 0 && state_.feet.y - start > wish / 10) {
            state_ = {state_.feet, 0, Footing::ground};
        }
    }

    const Walker& walker_;
    const CharacterSettings& character_settings_;
    CharacterState state_;
    CharacterObstacles obstacles_;
};

Walker::Walker(const CharacterSettings& character_settings, double gravity, Kind kind)
    : character_settings_(character_settings),
      gravity_(gravity),
      kind_(kind),
      // A rotation gives the same bits on every platform, and `std::cos` may not.
      least_upright_(Rotation::about({1, 0, 0}, character_settings.max_slope).matrix()[1].y - 1e-7),
      body_({character_settings.body_at(Vec3{0})}) {}

CharacterState Walker::step(const World& world, const CharacterState& state, const MoveInput& input) const {
    WorkMeter meter(kind_ == Kind::villager ? max_villager_work : max_walking_work);
    return MeteredWalker::step(*this, world, state, input, meter);
}

CharacterState Walker::stand_at(const World& world, const Vec3& feet) const {
    WorkMeter meter(kind_ == Kind::villager ? max_walking_work : steps_of_standing);
    return MeteredWalker::stand_at(*this, world, feet, meter);
}

CharacterState MeteredWalker::step(const Walker& walker, const World& world, const CharacterState& state,
                                   const MoveInput& input, WorkMeter& meter) {
    return Walker::MoveSolver(walker, world, state, meter).take(input);
}

CharacterState MeteredWalker::stand_at(const Walker& walker, const World& world, const Vec3& feet, WorkMeter& meter) {
    return Walker::MoveSolver(walker, world, {feet}, meter).stand();
}

}  // namespace trowel
