#pragma once

#include <trowel/world/changes.hpp>
#include <trowel/world/obstacles.hpp>

#include <map>
#include <memory>
#include <span>
#include <vector>

namespace trowel {

class PartTable;

/// Everything that has been built, and who builds it. Only a `Transaction` writes what is saved.
/// It starts empty, on flat ground at height 0.
class World {
public:
    World();
    ~World();
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    [[nodiscard]] std::size_t part_count() const;
    [[nodiscard]] bool contains(ObjectId id) const;
    [[nodiscard]] std::optional<Part> part(ObjectId id) const;
    [[nodiscard]] std::optional<Solid> solid(ObjectId id) const;
    /// In ascending order.
    [[nodiscard]] std::vector<ObjectId> part_ids() const;
    /// The parts whose centres lie in all the half-spaces, in ascending order.
    [[nodiscard]] std::vector<ObjectId> parts_centered_in(std::span<const HalfSpace> region) const;
    /// The objects as they stand now; nothing if there are none, or one is missing.
    [[nodiscard]] std::optional<Cluster> cluster(std::span<const ObjectId> ids) const;

    /// Above every id that the world has ever held, provisional ones aside.
    [[nodiscard]] ObjectId next_id() const { return next_id_; }

    [[nodiscard]] const std::map<PlayerId, Player>& players() const { return players_; }
    /// None if no player has the name.
    [[nodiscard]] PlayerId player_named(std::string_view name) const;

    /// Where each character's feet are. Like the ground and scenery, this is not saved.
    [[nodiscard]] const std::map<PlayerId, Vec3>& characters() const { return characters_; }
    void set_character(PlayerId player, const std::optional<Vec3>& feet);

    [[nodiscard]] const Obstacles& ground() const { return *scenery_.front(); }
    void set_ground(std::shared_ptr<const Obstacles> ground) { scenery_.front() = std::move(ground); }
    void add_scenery(std::shared_ptr<const Obstacles> scenery) { scenery_.push_back(std::move(scenery)); }

private:
    friend class Surroundings;
    friend class Transaction;
    friend class WorldLoader;

    void write(const Writes& writes, Changes& changes);
    void reserve_id(ObjectId id);

    std::unique_ptr<PartTable> parts_;
    std::map<PlayerId, Player> players_;
    std::map<PlayerId, Vec3> characters_;
    std::vector<std::shared_ptr<const Obstacles>> scenery_;  ///< The ground comes first.
    ObjectId next_id_{1};
};

/// Puts a saved world together without making changes of it, and indexes it once at the end.
class WorldLoader {
public:
    void add(PlayerId id, Player player);
    /// The part has no flaw and is within limits.
    void add(ObjectId id, const Part& part);
    /// Ids up to `last_id` are never given out again, even if no object has them now.
    [[nodiscard]] World finish(ObjectId last_id) &&;

private:
    World world_;
};

}  // namespace trowel
