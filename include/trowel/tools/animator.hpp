#pragma once

#include <trowel/tools/debris.hpp>
#include <trowel/tools/drawing.hpp>
#include <trowel/tools/selection.hpp>

namespace trowel {

/// A character or a villager, as it is to be drawn.
struct Figure {
    PlayerId player = PlayerId::none;  ///< Whose character this is; none for a villager.
    std::size_t number = 0;            ///< Tells villagers apart.
    Vec3 feet{0};
    Vec3 facing{0, 0, -1};  ///< The direction that the figure faces: horizontal, and of unit length.
    double walked = 0;      ///< The total distance walked, for the swing of the legs.
    double speed = 0;       ///< The figure's speed, in units a second.

    bool operator==(const Figure&) const = default;
};

/// Interpolates what a world moves in jumps: characters, villagers, loose parts and doors. All but the viewer's own
/// character show about a tenth of a second late.
class Animator {
public:
    /// To be called whenever the world has changed.
    void notice(const Changes& changes);
    /// The pieces that are shown falling. `advance` and `drawing` include them.
    [[nodiscard]] Debris& debris() { return debris_; }
    /// To be called each frame. True if anything looks different, and then another frame is due.
    bool advance(const World& world, double seconds, PlayerId viewer, const std::optional<Vec3>& viewers_feet);

    /// The objects that the animator draws, for `Batches::leave_out`.
    [[nodiscard]] std::vector<ObjectId> objects() const;
    /// Draws the moving objects that are selected, or with `selected` false those that are not.
    [[nodiscard]] Drawing drawing(const World& world, const Selection& selection, bool selected) const;
    [[nodiscard]] std::vector<Figure> figures() const;

private:
    /// Goes at an even pace to where something last was, and so arrives about when the next news of it does.
    class Glide {
    public:
        explicit Glide(const Spot& start) : shown_(start), goal_(start) {}

        /// True if it moved.
        bool advance(const Spot& goal, double seconds);
        [[nodiscard]] const Spot& shown() const { return shown_; }

    private:
        Spot shown_;
        Spot goal_;
        double seconds_left_ = 0;
    };

    struct Person {
        Figure figure;
        Glide glide;
    };

    using People = std::map<std::pair<PlayerId, std::size_t>, Person>;

    bool advance_parts(const World& world, double seconds);
    bool advance_doors(const World& world, double seconds);
    [[nodiscard]] Person advanced(const Figure& goal, double seconds, bool is_late) const;

    std::map<ObjectId, Glide> parts_;
    std::map<ObjectId, double> swings_;
    People people_;
    Debris debris_;
};

}  // namespace trowel
