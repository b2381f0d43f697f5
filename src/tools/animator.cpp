#include <trowel/tools/animator.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

constexpr double glide_seconds = 0.12;
constexpr double swing_seconds = 0.3;
/// For a figure to turn, or to fall into step.
constexpr double turning_seconds = 0.09;
/// Anything faster has been put somewhere else, and does not glide there.
constexpr double longest_glide = 50;

Spot between(const Spot& from, const Spot& to, double share) {
    const Quaternion start = from.rotation.quaternion();
    const Quaternion end = to.rotation.quaternion();
    const Quaternion turn = start * (1 - share) + end * (glm::dot(start, end) < 0 ? -share : share);
    return {glm::mix(from.position, to.position, share), Rotation::from_quaternion(turn).value_or(to.rotation)};
}

void walk_to(Figure& figure, const Vec3& feet, double seconds) {
    const Vec3 step = (feet - std::exchange(figure.feet, feet)) * Vec3{1, 0, 1};
    const double share = std::min(seconds / turning_seconds, 1.0);
    const double speed = seconds > 0 ? glm::length(step) / seconds : figure.speed;
    figure.walked += glm::length(step);
    figure.speed = speed > 0 || figure.speed > 0.01 ? glm::mix(figure.speed, speed, share) : 0;
    if (glm::length(step) > touch_tolerance) {
        const Vec3 ahead = glm::normalize(step);
        // Straight behind, mixing would never turn it.
        const Vec3 toward = glm::dot(ahead, figure.facing) < -0.95 ? glm::cross(up, figure.facing) : ahead;
        figure.facing = direction_of(glm::mix(figure.facing, toward, share)).value_or(ahead);
    }
}

}  // namespace

bool Animator::Glide::advance(const Spot& goal, double seconds) {
    if (goal != std::exchange(goal_, goal)) {
        seconds_left_ = glm::distance(goal.position, shown_.position) < longest_glide ? glide_seconds : 0;
    }
    const Spot next = seconds < seconds_left_ ? between(shown_, goal, seconds / seconds_left_) : goal;
    seconds_left_ = std::max(seconds_left_ - seconds, 0.0);
    return std::exchange(shown_, next) != next || seconds_left_ > 0;
}

void Animator::notice(const Changes& changes) {
    for (const auto& [id, before, after] : changes.pieces) {
        if (before && after && before->swing != after->swing) {
            swings_.try_emplace(id, before->swing);
        }
    }
}

bool Animator::advance(const World& world, double seconds, PlayerId viewer, const std::optional<Vec3>& viewers_feet) {
    People people;
    for (const auto& [player, feet] : world.characters()) {
        const bool is_late = player != viewer || !viewers_feet;
        people.emplace(std::pair(player, 0),
                       advanced({.player = player, .feet = is_late ? feet : *viewers_feet}, seconds, is_late));
    }
    const std::vector<Vec3>& villagers = world.motion_state().villagers;
    for (std::size_t number = 0; number < villagers.size(); ++number) {
        people.emplace(std::pair(PlayerId::none, number),
                       advanced({.number = number, .feet = villagers[number]}, seconds, true));
    }
    const std::vector<Figure> before = figures();
    people_ = std::move(people);
    const bool have_parts_moved = advance_parts(world, seconds);
    const bool has_debris_moved = debris_.advance(seconds);
    return advance_doors(world, seconds) || has_debris_moved || have_parts_moved || figures() != before;
}

Animator::Person Animator::advanced(const Figure& goal, double seconds, bool is_late) const {
    const auto known = people_.find({goal.player, goal.number});
    Person person = known != people_.end() ? known->second : Person{goal, Glide({goal.feet})};
    person.glide.advance({goal.feet}, is_late ? seconds : unlimited);
    walk_to(person.figure, person.glide.shown().position, seconds);
    return person;
}

bool Animator::advance_parts(const World& world, double seconds) {
    const std::map<ObjectId, Spot>& moving = world.motion_state().parts;
    const auto has_stopped = [&](const auto& entry) {
        return !moving.contains(entry.first) || !world.contains(entry.first);
    };
    bool has_changed = std::erase_if(parts_, has_stopped) > 0;
    for (const auto& [id, spot] : moving) {
        if (const std::optional<Solid> saved = world.solid(id)) {
            const auto [entry, is_new] = parts_.try_emplace(id, saved->spot());
            has_changed = entry->second.advance(spot, seconds) || is_new || has_changed;
        }
    }
    return has_changed;
}

bool Animator::advance_doors(const World& world, double seconds) {
    const bool has_any = !swings_.empty();
    for (auto entry = swings_.begin(); entry != swings_.end();) {
        // The door may have been removed while it swung.
        const std::optional<Piece> door = world.piece(entry->first);
        const double left = (door ? door->swing : 0) - entry->second;
        const double step = seconds / swing_seconds;
        entry->second += std::copysign(step, left);
        entry = std::abs(left) <= step ? swings_.erase(entry) : std::next(entry);
    }
    return has_any;
}

std::vector<ObjectId> Animator::objects() const {
    std::vector<ObjectId> ids(parts_.size() + swings_.size());
    const auto id_of = [](const auto& entry) { return entry.first; };
    std::ranges::transform(swings_, std::ranges::transform(parts_, ids.begin(), id_of).out, id_of);
    std::ranges::sort(ids);
    return ids;
}

Drawing Animator::drawing(const World& world, const Selection& selection, bool selected) const {
    const std::vector<ObjectId> ids = objects();
    const Bounds first = ids.empty() ? Bounds() : world.bounds(ids.front());
    Drawing drawing{first.empty() ? debris_.origin() : first.low};
    if (!selected) {
        debris_.add_to(drawing);
    }
    for (const auto& [id, glide] : parts_) {
        if (std::optional<Part> part = world.part(id); part && selection.contains(id) == selected) {
            part->solid = part->solid.at(glide.shown());
            drawing.add(*part);
        }
    }
    for (const auto& [id, swing] : swings_) {
        if (const std::optional<Piece> door = world.piece(id); door && selection.contains(id) == selected) {
            drawing.add_damaged(*door, world.grid(), swing, damage_stage(world, id));
        }
    }
    return drawing;
}

std::vector<Figure> Animator::figures() const {
    std::vector<Figure> all(people_.size());
    std::ranges::transform(people_, all.begin(), [](const auto& entry) { return entry.second.figure; });
    return all;
}

}  // namespace trowel
