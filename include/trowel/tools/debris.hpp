#pragma once

#include <trowel/tools/drawing.hpp>

namespace trowel {

/// Shows pieces that have collapsed as they tumble and fade. It is only a picture, and collides with nothing but the
/// ground under where each piece stood.
class Debris {
public:
    /// `gravity` is in units a second, each second.
    void add(std::span<const Piece> pieces, const World& world, double gravity);
    /// To be called each frame. True if anything looks different.
    bool advance(double seconds);
    /// A point near the fragments, for a drawing to be measured from.
    [[nodiscard]] Vec3 origin() const { return fragments_.empty() ? Vec3{0} : fragments_.front().drawing.origin; }
    void add_to(Drawing& drawing) const;

private:
    struct Fragment {
        Drawing drawing;  ///< From the piece's middle.
        Vec3 position{0};
        Vec3 velocity{0};
        Vec3 axis = up;
        double degrees_a_second = 0;
        double degrees = 0;
        double gravity = 0;
        double floor = -unlimited;  ///< The lowest that its middle goes.
        double age = 0;
    };

    std::vector<Fragment> fragments_;
    std::uint32_t added_ = 0;
};

}  // namespace trowel
