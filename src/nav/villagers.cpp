#include "base/existing.hpp"
#include "geometry/preconditions.hpp"
#include "world/finding.hpp"

#include <trowel/nav/villagers.hpp>
#include <trowel/world/ground.hpp>

#include <algorithm>

namespace trowel {
namespace {

/// Of a character's full speed.
constexpr double pace = 0.35;
constexpr double share_of_visits = 0.6;
constexpr int most_ticks_stuck = ticks_per_second;
constexpr double longest_pause_seconds = 3;

Vec3 level(const Vec3& vector) {
    return {vector.x, 0, vector.z};
}

/// In ascending order. In a crowded village they are only some of those there.
std::vector<ObjectId> some_pieces_near(const World& world, const Bounds& bounds) {
    constexpr std::size_t most = 8192;
    const PieceTable& pieces = WorldInternals::pieces(world);
    std::vector<ObjectId> ids;
    for_each_item_meeting(bounds, pieces.tree(), [&](std::uint32_t row) {
        ids.push_back(pieces.id_at(row));
        return ids.size() < most;
    });
    std::ranges::sort(ids);
    return ids;
}

}  // namespace

Villagers::Villagers(const Game& game, std::shared_ptr<Navmesh> navmesh)
    : rules_(game.villagers),
      character_settings_(game.character),
      spawn_(game.spawn),
      void_height_(game.void_height()),
      walker_(game.character, game.physics.gravity, Walker::Kind::villager),
      navmesh_(std::move(navmesh)),
      random_(game.villagers.count) {
    require_argument(navmesh_ != nullptr, "Villagers need a navmesh");
}

std::optional<Command> Villagers::step(const World& world) {
    if (villagers_.size() < rules_.count) {
        villagers_.push_back({walker_.stand_at(world, spawn_ + point_within(rules_.range / 4))});
    }
    for (Villager& villager : villagers_) {
        walk(world, villager);
        if (villager.state.feet.y < void_height_) {
            villager = {walker_.stand_at(world, spawn_)};
        }
    }
    // One search a tick, whatever their number.
    if (!villagers_.empty()) {
        plan(world, villagers_[turn_++ % villagers_.size()]);
    }
    return std::nullopt;
}

void Villagers::show(MotionState& motion_state) const {
    for (const Villager& villager : villagers_) {
        motion_state.villagers.push_back(villager.state.feet);
    }
}

void Villagers::plan(const World& world, Villager& villager) {
    if (villager.ticks_to_wait > 0 || (!villager.way.empty() && villager.revision == navmesh_->revision())) {
        return;
    }
    const Vec3 goal = villager.goal ? *villager.goal : choose_goal(world);
    villager.goal = goal;
    const Navmesh::Search search = navmesh_->search(world, villager.state.feet, goal);
    if (search.path) {
        villager.way.assign(search.path->rbegin(), search.path->rend());
        villager.revision = navmesh_->revision();
    } else if (search.is_ready) {
        stop(villager);
    }
}

void Villagers::walk(const World& world, Villager& villager) {
    const Vec3 feet = villager.state.feet;
    const double step_length = pace * character_settings_.speed * tick_seconds;
    Path& way = villager.way;
    const bool was_walking = !way.empty();
    while (!way.empty() && glm::length(level(way.back() - feet)) < 2 * step_length) {
        way.pop_back();
    }
    const Vec3 ahead = way.empty() ? Vec3{0} : glm::normalize(level(way.back() - feet));
    villager.state = walker_.step(world, villager.state, MoveInput::along(ahead * pace));
    const bool is_held_up = !way.empty() && glm::distance(feet, villager.state.feet) < step_length / 10;
    villager.ticks_stuck = is_held_up ? villager.ticks_stuck + 1 : 0;
    villager.ticks_to_wait = std::max(villager.ticks_to_wait - 1, 0);
    if ((was_walking && way.empty()) || villager.ticks_stuck > most_ticks_stuck) {
        stop(villager);
    }
}

void Villagers::stop(Villager& villager) {
    const double seconds = random_share() * longest_pause_seconds;
    villager = {.state = villager.state, .ticks_to_wait = static_cast<int>(seconds * ticks_per_second)};
}

/// Beside a piece that they like, or else anywhere on the ground. There may be no way to it.
Vec3 Villagers::choose_goal(const World& world) {
    std::vector<ObjectId> liked;
    if (!rules_.visits.empty() && random_share() < share_of_visits) {
        liked = some_pieces_near(world, Bounds{spawn_, spawn_}.grown(rules_.range));
        std::erase_if(
            liked, [&](ObjectId id) { return std::ranges::count(rules_.visits, existing(world.piece(id)).name) == 0; });
    }
    if (!liked.empty()) {
        const Bounds bounds = world.bounds(liked[random_() % liked.size()]);
        const Vec3 side = turned(Vec3{1, 0, 0}, static_cast<int>(random_() % 4));
        return bounds.center() + side * (bounds.size() / 2.0 + 1.5 * character_settings_.radius) -
               up * (bounds.size().y / 2);
    }
    const Vec3 point = spawn_ + point_within(rules_.range);
    return ground_under(world.ground(), point).value_or(Hit{.point = point}).point;
}

Vec3 Villagers::point_within(double radius) {
    const Vec3 direction = Rotation::about(up, 360 * random_share()).matrix()[0];
    return direction * (radius * std::sqrt(random_share()));
}

double Villagers::random_share() {
    return static_cast<double>(random_()) / std::minstd_rand::max();
}

}  // namespace trowel
