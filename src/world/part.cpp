#include "world/built_in_attachments.hpp"
#include "world/group_paths.hpp"
#include "world/record_descriptions.hpp"

namespace trowel {

bool is_within_limits(const Vec3& position) {
    return is_in_range(position, coordinates);
}

std::optional<std::string_view> find_flaw(const Part& part) {
    if (!is_finite(part.solid.position)) {
        return "A position must be finite";
    }
    if (!part.group_path.is_sound()) {
        return unsound_groups;
    }
    return part.attachments.is_sound() ? find_out_of_range(part) : find_flaw(part.attachments);
}

}  // namespace trowel
