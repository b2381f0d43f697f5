#pragma once

#include <trowel/tools/view.hpp>
#include <trowel/world/world.hpp>

namespace trowel {

/// The stretch of a pointer's ray on which things show.
struct Sightline {
    Ray ray{};
    double length = unlimited;
};

/// What a player can see, and so point at.
struct Sight {
    View view{};
    double distance = 5000;       ///< How far the player sees. Anything further counts as sky.
    std::optional<double> cut{};  ///< The height above which what is built is hidden.

    [[nodiscard]] Sightline line_through(const Pixel& pixel) const;
    /// The surface that shows at a pixel.
    [[nodiscard]] std::optional<Hit> aim(const World& world, const Pixel& pixel) const;
    [[nodiscard]] static std::optional<Hit> aim_along(const World& world, const Sightline& line);
    /// The surface that shows at a pixel, counting the face where the height cut goes through an object.
    [[nodiscard]] std::optional<Hit> pick(const World& world, const Pixel& pixel) const;
    /// Filters out the objects that are wholly above the cut.
    [[nodiscard]] std::vector<ObjectId> shown_of(const World& world, std::vector<ObjectId> ids) const;
};

/// A height that cuts off what is hit, if that is overhead like a roof, and otherwise goes through it.
[[nodiscard]] double cut_height_for(const World& world, const Hit& hit);

}  // namespace trowel
