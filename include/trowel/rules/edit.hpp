#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

enum class Action : std::uint8_t {
    place,     ///< A new object.
    retrieve,  ///< Out of storage.
    move,      ///< Also a turn, or a new size.
    alter,     ///< It takes the same space, with a new look, name or group.
    store,
    demolish,
    grant,    ///< A new piece, straight into storage. No hook sees it.
    use,      ///< A door is opened or shut. Of the hooks, only `check_access` sees it.
    rest,     ///< A loose part has come to rest. No hook sees this or the next.
    fall,     ///< A loose part has left the world.
    restore,  ///< It stands again as it did in a world that was exported. No hook sees it.
};

/// What a command does to one object.
struct Edit {
    Action action = Action::place;
    ObjectId id = ObjectId::none;
    std::optional<Object> before{};
    std::optional<Object> after{};

    /// As it was, if it stood.
    [[nodiscard]] const Object* leaving() const {
        return before && action != Action::retrieve && action != Action::grant ? &*before : nullptr;
    }

    /// As it will be, if it will stand.
    [[nodiscard]] const Object* arriving() const {
        return after && action != Action::store && action != Action::grant ? &*after : nullptr;
    }

    /// As it will be, if somebody is putting it down or altering it.
    [[nodiscard]] const Object* put_down() const {
        const bool is_by_hand = action != Action::use && action != Action::rest && action != Action::restore;
        return is_by_hand ? arriving() : nullptr;
    }
};

/// Where an object stands, or would.
struct Site {
    /// For a piece, each cell that it fills; for a wall, those on both sides.
    std::optional<CellRange> cells{};
    /// Those that hold one of the cells, or that a part's bounds reach into. In ascending order.
    std::vector<AreaEntry> areas{};
    /// Whether some of it is outside every area. A wall's edge is only if both its cells are, and a part is unless one
    /// area holds all of it.
    bool reaches_outside = false;
};

/// A stored piece has an empty one, and a loose part that of where it was put. It is as it would be once `area_writes`
/// were written, which are in ascending order.
[[nodiscard]] Site site_of(const World& world, const Object& object,
                           std::span<const Write<ObjectId, Area>> area_writes = {});

}  // namespace trowel
