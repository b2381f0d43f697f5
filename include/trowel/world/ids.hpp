#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace trowel {

enum class ObjectId : std::uint64_t { none = 0 };  ///< The id of an object or an area. Never reused.
enum class PlayerId : std::uint32_t { none = 0 };
/// What the objects of one group share. A group lasts as long as it has members, and each of them has its name.
enum class GroupId : std::uint32_t { none = 0 };

/// A hash of a team's name, as `team_id` gives it. So it is the same in every world, however a game orders its teams.
enum class TeamId : std::uint32_t { none = 0 };

/// A run of consecutive ids, such as those of the objects that one command makes.
struct IdRange {
    ObjectId first = ObjectId::none;
    std::uint32_t count = 0;

    [[nodiscard]] ObjectId operator[](std::uint64_t index) const {
        return ObjectId{static_cast<std::uint64_t>(first) + index};
    }

    [[nodiscard]] std::vector<ObjectId> ids() const {
        std::vector<ObjectId> all(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            all[index] = (*this)[index];
        }
        return all;
    }
};

/// Ids from here up are provisional: they stand in until the room gives the real ones. All ids fit a JavaScript number.
inline constexpr ObjectId first_provisional_id{std::uint64_t{1} << 52U};

}  // namespace trowel
