#pragma once

#include <trowel/world/ids.hpp>
#include <trowel/world/lattice.hpp>

#include <glm/vec2.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_guests = 64;

/// Who may build in an area. The numbers are saved in world files.
enum class Access : std::uint8_t {
    reserved = 0,  ///< Called "private": only the area's owner and guests build.
    add_only = 1,  ///< Anyone adds, and nobody moves or removes.
    closed = 2,    ///< Nobody builds.
};
inline constexpr int access_count = 3;

/// A range of grid levels, with both ends included.
struct Levels {
    int low = 0;
    int high = 0;

    bool operator==(const Levels&) const = default;
};

/// A circle or a box on the map, which says who may build there. Areas and objects share one id space.
struct Area {
    Vec3 position{0};  ///< The centre of the area.
    /// A box's half size along x and z; zero for a circle.
    glm::dvec2 half_size{0};
    double radius = 0;               ///< A circle's radius; zero for a box.
    std::optional<Levels> levels{};  ///< The levels that the area covers. Without them it covers every height.
    Access access = Access::reserved;
    PlayerId owner = PlayerId::none;
    std::vector<PlayerId> guests{};
    ObjectId marker = ObjectId::none;  ///< The piece that claims the area, if one does.
    TeamId team = TeamId::none;        ///< A team whose players all count as guests.

    [[nodiscard]] bool has_guest(PlayerId player) const;
    /// The area's extent on the map, at a height of zero.
    [[nodiscard]] Bounds outline() const;

    /// Whether the cell's centre lies in the area.
    [[nodiscard]] bool holds(const Cell& cell, const Lattice& lattice) const;
    /// Whether the bounds lie wholly in the area, to within `touch_tolerance`.
    [[nodiscard]] bool holds(const Bounds& bounds, const Lattice& lattice) const;
    /// Whether the bounds reach into the area by more than touching.
    [[nodiscard]] bool meets(const Bounds& bounds, const Lattice& lattice) const;
    [[nodiscard]] bool overlaps(const Area& other) const;

    bool operator==(const Area&) const = default;
};

/// Why the area is not valid in a world, in a line for a person; nothing if it is valid.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Area& area);

/// A copy of one of a world's areas, with its id. The copy stays valid if a hook then changes the area.
struct AreaEntry {
    ObjectId id = ObjectId::none;
    Area area{};
};

}  // namespace trowel
