#pragma once

#include <trowel/world/changes.hpp>
#include <trowel/world/grid.hpp>
#include <trowel/world/obstacles.hpp>
#include <trowel/world/team.hpp>

#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

namespace trowel {

class AreaTable;
class DecayQueue;
class GroupTable;
class ObjectTable;
class PartTable;
class PieceTable;
class SupportTable;
struct CharacterList;
struct ObjectWrites;

/// The latest time that a world's clock can show, in ticks. It is millions of years away.
inline constexpr std::uint64_t max_clock = max_trait_number;

/// What a game gives a world. None of it is saved.
struct Setting {
    Grid grid{};
    std::shared_ptr<const Obstacles> ground{};   ///< If null, flat at height 0.
    std::shared_ptr<const Obstacles> scenery{};  ///< The game's fixed scenery. May be null.
    Traits world_traits{};                       ///< The traits that the world has until they are written.
    Traits player_traits{};                      ///< The traits that each player has until they are written.
    Traits team_traits{};                        ///< The traits that each team has until they are written.
    std::vector<Team> teams{};
};

/// What is moving in a world. None of it is judged, saved or undone.
struct MotionState {
    /// Where each loose part is that has left its saved place. Until it settles, nobody aims at it or bumps into it.
    std::map<ObjectId, Spot> parts{};
    std::vector<Vec3> villagers{};  ///< Where each villager's feet are.

    bool operator==(const MotionState&) const = default;
};

/// Everything that has been built, and who builds it. Only a `Transaction` writes what is saved.
/// Lists of ids are in ascending order.
class World {
public:
    World();
    ~World();
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    void set_up(Setting setting);
    /// Adds a game's own terrain, props and bodies, besides `Setting::scenery`.
    void add_scenery(std::shared_ptr<const Obstacles> scenery);
    /// To be called when such scenery has changed, so that every piece's support is worked out again. Nothing
    /// collapses.
    void recompute_support();
    [[nodiscard]] const Grid& grid() const;
    [[nodiscard]] const Lattice& lattice() const { return grid().lattice; }
    [[nodiscard]] const Obstacles& ground() const { return *setting_.ground; }
    /// Whether the solid overlaps any scenery. The ground does not count.
    [[nodiscard]] bool meets_scenery(const Solid& solid) const;
    /// The ground and the scenery, as far as they meet the bounds.
    [[nodiscard]] Surfaces land_near(const Bounds& bounds) const;

    /// How many parts and pieces there are, stored ones included.
    [[nodiscard]] std::size_t object_count() const { return part_count() + piece_count() + stored_count(); }
    [[nodiscard]] std::size_t count_placed_by(PlayerId player) const;
    [[nodiscard]] bool contains(ObjectId id) const;
    /// Whether the object exists, and is not in storage.
    [[nodiscard]] bool stands(ObjectId id) const;
    [[nodiscard]] std::optional<Object> object(ObjectId id) const;
    /// What an object collides as, where it would stand. A stored piece has none.
    [[nodiscard]] std::vector<Solid> solids_of(const Object& object) const;
    /// An object's bounds, which are empty unless it stands.
    [[nodiscard]] Bounds bounds(ObjectId id) const;
    /// The objects whose bounds may meet the given bounds.
    [[nodiscard]] std::vector<ObjectId> objects_near(const Bounds& bounds) const;
    /// The objects whose centres lie in all the half-spaces.
    [[nodiscard]] std::vector<ObjectId> objects_centered_in(std::span<const HalfSpace> region) const;
    /// The objects as they stand now; nothing if there are none, or one does not stand.
    [[nodiscard]] std::optional<Cluster> cluster(std::span<const ObjectId> ids) const;
    /// An id above every one that the world has ever had, provisional ones aside.
    [[nodiscard]] ObjectId next_id() const { return next_id_; }

    /// The ids of all the groups, at any depth.
    [[nodiscard]] std::vector<GroupId> group_ids() const;
    /// A group's name, and the groups that it is in; empty if there is no such group.
    [[nodiscard]] const GroupPath& group_path_of(GroupId group) const;
    /// The groups that an object is in. The reference lasts until the world is next written.
    [[nodiscard]] const GroupPath& group_path_of(ObjectId id) const;
    /// The objects in a group, and in the groups within it; empty for `GroupId::none`.
    [[nodiscard]] std::span<const ObjectId> members_of(GroupId group) const;
    /// The ids, and the rest of each one's outermost group.
    [[nodiscard]] std::vector<ObjectId> with_groups(std::vector<ObjectId> ids) const;
    /// A group id at least as high as any that the world has had since it was loaded.
    [[nodiscard]] GroupId last_group() const;
    [[nodiscard]] const std::map<std::string, Blueprint>& blueprints() const { return blueprints_; }

    [[nodiscard]] std::size_t part_count() const;
    /// How many parts are not anchored.
    [[nodiscard]] std::size_t loose_part_count() const;
    [[nodiscard]] std::vector<ObjectId> loose_part_ids() const;
    [[nodiscard]] bool is_loose(ObjectId id) const;
    [[nodiscard]] std::optional<Part> part(ObjectId id) const;
    /// A part's solid; nothing if no part has the id.
    [[nodiscard]] std::optional<Solid> solid(ObjectId id) const;
    [[nodiscard]] std::vector<ObjectId> part_ids() const;

    /// How many pieces stand, not counting those in storage.
    [[nodiscard]] std::size_t piece_count() const;
    [[nodiscard]] std::size_t stored_count() const;
    [[nodiscard]] std::optional<Piece> piece(ObjectId id) const;
    /// The ids of all pieces, stored ones included.
    [[nodiscard]] std::vector<ObjectId> piece_ids() const;
    /// The piece in a slot; none if the slot is free.
    [[nodiscard]] ObjectId piece_at(const Slot& slot) const;
    /// The pieces in a player's storage, or with `none` in the world's.
    [[nodiscard]] std::vector<ObjectId> stored_in(PlayerId storage) const;
    /// The pieces in a team's storage.
    [[nodiscard]] std::vector<ObjectId> stored_for_team(TeamId team) const;
    /// How many pieces there are of each name that the palette lacks.
    [[nodiscard]] std::map<std::string, std::size_t> lost_pieces() const;
    /// A piece's support, where 0 is none. Nothing unless the piece stands, and its kind has `support`.
    [[nodiscard]] std::optional<int> support_of(ObjectId id) const;

    [[nodiscard]] const std::map<ObjectId, Area>& areas() const;
    /// The areas whose outlines may meet the bounds, at any height.
    [[nodiscard]] std::vector<AreaEntry> areas_near(const Bounds& bounds) const;
    /// The area that a piece claims, if there is one.
    [[nodiscard]] std::optional<AreaEntry> area_marked_by(ObjectId piece) const;

    /// A trait's value as last written, or else as the setting or the piece's kind gives it. A piece's `health` is less
    /// by what it has lost to decay since.
    [[nodiscard]] std::optional<TraitValue> trait(const TraitKey& key) const;
    /// The value that a trait would have if it had never been written.
    [[nodiscard]] std::optional<TraitValue> default_trait(const TraitKey& key) const;
    /// A trait's value as a number; 0 if it is missing or a text.
    [[nodiscard]] std::int64_t number(const TraitKey& key) const;
    /// A holder's traits that have been written, without those that only have a default.
    [[nodiscard]] std::vector<Write<TraitKey, Trait>> written_traits(const Holder& holder) const;
    /// All of a holder's traits, written or not.
    [[nodiscard]] Traits traits_of(const Holder& holder) const;

    [[nodiscard]] const std::map<PlayerId, Player>& players() const { return players_; }
    /// The player of that name; none if there is no such player.
    [[nodiscard]] PlayerId player_named(std::string_view name) const;
    /// Whether the player has a client connected.
    [[nodiscard]] bool is_online(PlayerId player) const { return connected_.contains(player); }

    [[nodiscard]] const std::vector<Team>& teams() const { return setting_.teams; }
    /// Null if the game has no such team, as when it has been taken out of the game's file.
    [[nodiscard]] const Team* team(TeamId id) const;
    /// None for a player who is in no team that the game has.
    [[nodiscard]] TeamId team_of(PlayerId player) const;
    /// Whether these are two players of one team.
    [[nodiscard]] bool are_teammates(PlayerId first, PlayerId second) const;

    /// The game's clock, in ticks. It is saved with the world, but no transaction writes it.
    [[nodiscard]] std::uint64_t clock() const { return clock_; }
    void set_clock(std::uint64_t ticks) { clock_ = ticks; }
    /// Where each character's feet are. No transaction writes this.
    [[nodiscard]] const std::map<PlayerId, Vec3>& characters() const { return characters_; }
    /// Sets where a character's feet are, or removes it. Throws `std::invalid_argument` if the feet are not finite.
    void set_character(PlayerId player, const std::optional<Vec3>& feet);
    void set_characters(std::map<PlayerId, Vec3> feet);
    [[nodiscard]] const MotionState& motion_state() const { return motion_state_; }
    /// An alias of `motion_state`.
    [[nodiscard]] const MotionState& stir() const { return motion_state_; }
    void set_motion_state(MotionState motion_state) { motion_state_ = std::move(motion_state); }
    /// An alias of `set_motion_state`.
    void set_stir(MotionState state) { set_motion_state(std::move(state)); }
    /// Returns an object as `object` does, except that a moving loose part is at its current position.
    [[nodiscard]] std::optional<Object> object_now(ObjectId id) const;

    /// The writes that would rebuild all that is saved of this world.
    [[nodiscard]] Writes contents() const;

private:
    friend class Surroundings;
    friend class Transaction;
    friend class WorldLoader;
    friend struct WorldInternals;

    [[nodiscard]] std::array<const ObjectTable*, 2> tables() const;
    [[nodiscard]] const Traits* default_traits(const Holder& holder) const;
    void write(const Writes& writes, Changes& changes);
    /// With `objects` in place of the writes' own parts and pieces.
    void write(const Writes& writes, const ObjectWrites& objects, Changes& changes);
    void write_records(const Writes& writes, const ObjectWrites& objects, Changes& changes);
    void write_pieces(const ObjectWrites& objects, Changes& changes);
    template <class Table, class List, class Kind>
    void write_objects(Table& table, const List& writes, std::vector<Change<ObjectId, Kind>>& changes);
    /// Keeps the counts and the groups in step with an object. Null stands for its not existing.
    template <class Kind>
    void note_change(ObjectId id, const Kind* before, const Kind* after);
    void reserve_id(ObjectId id);

    /// Calls `visit` with each obstacle that is neither an object nor the ground.
    template <class Visit>
    void for_each_scenery(Visit visit) const {
        if (setting_.scenery) {
            visit(*setting_.scenery);
        }
        for (const auto& scenery : added_scenery_) {
            visit(*scenery);
        }
    }

    Setting setting_;  ///< Its grid has gone to `pieces_`.
    std::vector<std::shared_ptr<const Obstacles>> added_scenery_;
    std::unique_ptr<PartTable> parts_;
    std::unique_ptr<PieceTable> pieces_;
    std::unique_ptr<AreaTable> areas_;
    std::unique_ptr<GroupTable> groups_;
    std::unique_ptr<SupportTable> support_;  ///< Null unless a kind of piece has support.
    std::unique_ptr<DecayQueue> decay_;      ///< Null unless a kind of piece decays.
    bool has_health_ = false;                ///< Whether a kind of piece has health.
    std::map<std::string, Blueprint> blueprints_;
    std::map<TraitKey, Trait> traits_;
    std::map<PlayerId, Player> players_;
    std::map<std::string, PlayerId, std::less<>> players_by_name_;
    std::map<PlayerId, std::size_t> counts_by_placer_;
    std::map<PlayerId, std::size_t> counts_by_quota_;
    std::map<PlayerId, Vec3> characters_;
    std::unique_ptr<CharacterList> character_list_;  ///< The same again.
    std::set<PlayerId> connected_;
    MotionState motion_state_;
    ObjectId next_id_{1};
    std::uint64_t clock_ = 0;
};

/// Puts a saved world together without recording changes, and indexes it once at the end. Each record must be sound,
/// and its id new. An object or an area that is unsound throws `std::invalid_argument`.
class WorldLoader {
public:
    void add(PlayerId id, Player player);
    void add(ObjectId id, const Part& part);
    void add(ObjectId id, const Piece& piece);
    void add(ObjectId id, const Area& area);
    void add(TraitKey key, Trait trait);
    void add(std::string name, Blueprint blueprint);
    /// Returns the loaded world. Ids up to `last_id` are never given out again, even if nothing has them now.
    [[nodiscard]] World finish(ObjectId last_id) &&;

private:
    friend struct WorldInternals;

    World world_;
};

/// An alias of `MotionState`.
using Stir = MotionState;

}  // namespace trowel
