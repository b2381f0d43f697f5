#pragma once

#include "net/protocol/messages.hpp"
#include "net/room/activities.hpp"
#include "net/room/characters.hpp"
#include "net/room/relevant_set.hpp"

namespace trowel {

/// Works out what one page is to see moving, and remembers what it was last shown.
struct MotionSnapshotter {
    Vec3 focus{0};
    std::uint32_t inputs_taken = 0;
    bool wants_sketch = false;

    wire::MotionSnapshot shown{};
    std::vector<Triangle> sketched{};
    double sketched_at = -unlimited;

    /// True if `shown` has changed.
    [[nodiscard]] bool look(const World& world, const Characters& characters, PlayerId viewer,
                            const RelevantSet& relevant, double radius);
    /// Likewise `sketched`.
    [[nodiscard]] bool sketch(Activities& activities, double now);
};

}  // namespace trowel
