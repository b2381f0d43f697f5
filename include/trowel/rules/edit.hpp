#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

enum class Action : std::uint8_t {
    place,     ///< A new object is placed.
    retrieve,  ///< A piece is taken out of storage.
    move,      ///< An object is moved, turned or resized.
    alter,     ///< An object gets a new look, name or group, and takes the same space.
    store,
    demolish,
    grant,     ///< A new piece goes straight into storage. No hook sees it.
    use,       ///< A door is opened or shut. Of the hooks, only `check_access` sees it.
    rest,      ///< A loose part has come to rest. No hook sees it.
    fall,      ///< A loose part has left the world. No hook sees it.
    restore,   ///< An object stands again as it did in a world that was exported. No hook sees it.
    collapse,  ///< A piece is left with no support, and goes for good. Of the hooks, only `on_remove` sees it.
    destroy,   ///< A piece's health has reached zero, and it goes for good. Of the hooks, only `on_remove` sees it.
    repair,    ///< A piece gets its full health back, just after `on_place`.
    upgrade,   ///< A piece becomes one of another kind where it stands.
};

/// What a command does to one object.
struct Edit {
    Action action = Action::place;
    ObjectId id = ObjectId::none;
    std::optional<Object> before{};
    std::optional<Object> after{};
    /// The player who is credited with the edit, once it has been made. A consequence may be another's, or nobody's.
    PlayerId player = PlayerId::none;
    /// Whether the object is a free piece that is moved or stored only because of what it rests on.
    bool is_carried = false;

    /// The object before the edit, if it stood in the world; otherwise null.
    [[nodiscard]] const Object* leaving() const {
        return before && action != Action::retrieve && action != Action::grant ? &*before : nullptr;
    }

    /// The object after the edit, if it will stand in the world; otherwise null.
    [[nodiscard]] const Object* arriving() const {
        return after && action != Action::store && action != Action::grant ? &*after : nullptr;
    }

    /// The object after the edit, if somebody is putting it down or altering it; otherwise null.
    [[nodiscard]] const Object* put_down() const {
        const bool is_by_hand = action != Action::use && action != Action::rest && action != Action::restore;
        return is_by_hand ? arriving() : nullptr;
    }
};

/// Where an object stands, or would.
struct Site {
    /// For a grid piece, each cell that it fills; for a wall, those on both sides.
    std::optional<CellRange> cells{};
    /// The areas that contain one of a grid piece's cells, or that any other object's bounds reach into. In ascending
    /// order.
    std::vector<AreaEntry> areas{};
    /// Whether some of the object is outside every area. A wall's edge counts as outside only if both its cells are. A
    /// part or a free piece counts as outside unless one area contains all of it.
    bool reaches_outside = false;
};

/// An object's site as it would be after `area_writes`, which must be in ascending order. A stored piece has an empty
/// site, and a loose part has the site where it was put.
[[nodiscard]] Site site_of(const World& world, const Object& object,
                           std::span<const Write<ObjectId, Area>> area_writes = {});

}  // namespace trowel
