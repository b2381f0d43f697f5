#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/tools/selection.hpp>
#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

#include <map>
#include <set>
#include <vector>

namespace trowel {

/// A light where it is in the world.
struct PlacedLight {
    Light light{};
    Vec3 position{0};
    Vec3 direction = up;    ///< The way that a spot light shines, of unit length.
    bool selected = false;  ///< Whether it moves with a drag of the selection.

    bool operator==(const PlacedLight&) const = default;
};

/// A sign where it is in the world.
struct PlacedSign {
    Sign sign{};
    FaceRectangle face{};
    bool selected = false;  ///< Whether it moves with a drag of the selection.

    bool operator==(const PlacedSign&) const = default;
};

/// One line that goes round the start of a part's spot light, to show how it is aimed. Empty for any other part.
[[nodiscard]] std::vector<Vec3> cone_outline_of(const Part& part);

/// Lights and signs, to be drawn.
struct LightsAndSigns {
    std::vector<PlacedLight> lights{};
    std::vector<PlacedSign> signs{};

    /// Adds those of an object that stands. A light that gives nothing and a sign that says nothing are left out.
    void add(const Object& object, const Grid& grid);
    [[nodiscard]] bool empty() const { return lights.empty() && signs.empty(); }

    bool operator==(const LightsAndSigns&) const = default;
};

/// Follows the lights and the signs of a world, and tells a renderer of those that matter.
class LightAndSignTracker {
public:
    static constexpr std::size_t most_lights = 1024;
    static constexpr std::size_t most_signs = 128;

    /// To be called when the game has changed, or for a new renderer. The next `take_changed` gives everything.
    void start(const Game& game, const World& world);
    /// To be called whenever the world has changed.
    void notice(const Changes& changes);
    /// Leaves out the lights and the signs of these objects until the next call. The ids must be in ascending order.
    void leave_out(std::vector<ObjectId> ids);

    /// The lights and the signs that look largest from a point, if they differ from those of the last call.
    [[nodiscard]] std::optional<LightsAndSigns> take_changed(const World& world, const Selection& selection,
                                                             const Vec3& eye);

private:
    [[nodiscard]] static bool may_have_any(const Part& part);
    [[nodiscard]] bool may_have_any(const Piece& piece) const;
    bool refresh(const World& world);
    [[nodiscard]] LightsAndSigns choose(const Selection& selection, const Vec3& eye);

    std::set<std::string, std::less<>> kinds_;      ///< The kinds of piece that have any.
    std::map<ObjectId, LightsAndSigns> by_object_;  ///< The scenery's are under none.
    std::vector<ObjectId> stale_;
    std::vector<ObjectId> moving_;
    std::vector<ObjectId> left_out_;

    bool has_changed_ = false;
    std::uint64_t selection_revision_ = 0;
    Vec3 chosen_from_{0};
    double chosen_within_ = unlimited;  ///< How far the eye may move before the choice is made again.
    std::optional<LightsAndSigns> shown_;
};

}  // namespace trowel
