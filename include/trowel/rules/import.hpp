#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/world.hpp>

#include <string>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_import_bytes = std::size_t{256} << 20U;

[[nodiscard]] inline Refusal file_too_large() {
    return Refusal(Reason::invalid, "A file must be at most 256 MiB");
}

[[nodiscard]] inline Refusal nothing_to_import() {
    return Refusal(Reason::invalid, "The file has no parts to place");
}

/// The parts of a file, ready to be placed.
struct Import {
    std::vector<Part> parts{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
};

/// Where a dropped build is to stand.
struct Landing {
    Vec3 point{0};        ///< The build is centred over this.
    Vec3 away{0, 0, -1};  ///< The way it slides, keeping level, if that place is taken.
};

/// Moves the parts so that they stand on the ground with their bounds clear of all that is built. Sideways they move by
/// whole units, so a build made on a grid stays on it.
void land(std::vector<Part>& parts, const World& world, const Landing& landing);

}  // namespace trowel
