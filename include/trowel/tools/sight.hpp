#pragma once

#include <trowel/tools/view.hpp>
#include <trowel/world/world.hpp>

#include <set>

namespace trowel {

/// The stretch of a pointer's ray on which things show.
struct Sightline {
    Ray ray{};
    double length = unlimited;
};

/// Some objects and whole groups, such as those that a player has hidden. A group's later members count too.
struct MarkedObjects {
    std::set<ObjectId> objects{};
    std::set<GroupId> groups{};

    [[nodiscard]] bool empty() const { return objects.empty() && groups.empty(); }
    /// Whether the object is marked, or is in a group that is.
    [[nodiscard]] bool contains(const World& world, ObjectId id) const;
    /// Whether a group of the path is marked.
    [[nodiscard]] bool contains(const GroupPath& path) const;
    /// All that `contains` is true of, in ascending order.
    [[nodiscard]] std::vector<ObjectId> ids(const World& world) const;

    bool operator==(const MarkedObjects&) const = default;
};

/// What a player can see, and so point at.
struct Sight {
    View view{};
    double distance = 5000;       ///< How far the player sees. Anything further counts as sky.
    std::optional<double> cut{};  ///< The height above which what is built is hidden.
    MarkedObjects hidden{};       ///< These are not drawn, and the pointer goes through them.
    MarkedObjects locked{};       ///< These can be built on, but the pointer does not select or change them.

    [[nodiscard]] Sightline line_through(const Pixel& pixel) const;
    /// The line from past the hidden objects that are in front of what shows along it.
    [[nodiscard]] Sightline past_hidden(const World& world, const Sightline& line) const;
    /// The surface that shows at a pixel.
    [[nodiscard]] std::optional<Hit> aim(const World& world, const Pixel& pixel) const;
    [[nodiscard]] static std::optional<Hit> aim_along(const World& world, const Sightline& line);
    /// The surface that shows at a pixel, counting the face where the height cut goes through an object.
    [[nodiscard]] std::optional<Hit> pick(const World& world, const Pixel& pixel) const;
    /// Filters out the objects that are wholly above the cut, hidden or locked.
    [[nodiscard]] std::vector<ObjectId> shown_of(const World& world, std::vector<ObjectId> ids) const;
};

/// A height that cuts off what is hit, if that is overhead like a roof, and otherwise goes through it.
[[nodiscard]] double cut_height_for(const World& world, const Hit& hit);

}  // namespace trowel
