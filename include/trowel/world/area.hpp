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
    reserved = 0,  ///< Called "private": its owner and guests.
    add_only = 1,  ///< Anyone adds, and nobody moves or removes.
    closed = 2,    ///< Nobody.
};
inline constexpr int access_count = 3;

/// With both ends included.
struct Levels {
    int low = 0;
    int high = 0;

    bool operator==(const Levels&) const = default;
};

/// A circle or a box on the map, which says who may build there. Its id is drawn from those of the objects.
struct Area {
    Vec3 position{0};  ///< Of its centre.
    /// A box's half size along x and z; zero for a circle.
    glm::dvec2 half_size{0};
    double radius = 0;               ///< A circle's; zero for a box.
    std::optional<Levels> levels{};  ///< Without them it is a column of any height.
    Access access = Access::reserved;
    PlayerId owner = PlayerId::none;
    std::vector<PlayerId> guests{};
    ObjectId marker = ObjectId::none;  ///< The piece that claims it, if one does.

    [[nodiscard]] bool has_guest(PlayerId player) const;
    /// Its extent on the map, at a height of zero.
    [[nodiscard]] Bounds outline() const;

    /// Whether the cell's centre lies in it.
    [[nodiscard]] bool holds(const Cell& cell, const Lattice& lattice) const;
    /// Whether all of the bounds do, but for touching.
    [[nodiscard]] bool holds(const Bounds& bounds, const Lattice& lattice) const;
    /// Whether the bounds reach into it by more than touching.
    [[nodiscard]] bool meets(const Bounds& bounds, const Lattice& lattice) const;
    [[nodiscard]] bool overlaps(const Area& other) const;

    bool operator==(const Area&) const = default;
};

/// Why a world could not hold the area, in a line for a person; nothing if it could.
[[nodiscard]] std::optional<std::string_view> find_flaw(const Area& area);

/// A copy of an area of a world, which stays good if a hook then changes the area.
struct AreaEntry {
    ObjectId id = ObjectId::none;
    Area area{};
};

}  // namespace trowel
