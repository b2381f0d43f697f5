#pragma once

#include "net/protocol/messages.hpp"
#include "net/room/activities.hpp"
#include "net/room/characters.hpp"
#include "net/room/held_objects.hpp"

namespace trowel {

/// Works out what one page is to see moving, and remembers what it was last shown.
struct Onlooker {
    Vec3 focus{0};
    std::uint32_t strides_taken = 0;
    bool wants_sketch = false;

    wire::Scene shown{};
    std::vector<Triangle> sketched{};
    double sketched_at = -unlimited;

    /// True if `shown` has changed.
    [[nodiscard]] bool look(const World& world, const Characters& characters, PlayerId viewer, const HeldObjects& held,
                            double radius);
    /// Likewise `sketched`.
    [[nodiscard]] bool sketch(Activities& activities, double now);
};

}  // namespace trowel
