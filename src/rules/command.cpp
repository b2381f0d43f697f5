#include "rules/targets.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/command.hpp>

namespace trowel {

std::span<ObjectId> targets_of(Command& command) {
    return std::visit(
        [](auto& alternative) -> std::span<ObjectId> {
            if constexpr (requires { alternative.ids; }) {
                return alternative.ids;
            } else if constexpr (requires { alternative.id; }) {
                return {&alternative.id, 1};
            } else {
                return {};
            }
        },
        command);
}

void drop_repeated_targets(Command& command) {
    std::visit(
        [](auto& alternative) {
            if constexpr (requires { alternative.ids; }) {
                sort_and_drop_repeats(alternative.ids);
            }
        },
        command);
}

std::size_t objects_in(const Command& command) {
    return std::visit(
        [](const auto& alternative) -> std::size_t {
            if constexpr (requires { alternative.ids; }) {
                return alternative.ids.size();
            } else if constexpr (requires { alternative.parts; }) {
                return alternative.parts.size();
            } else if constexpr (requires { alternative.placements; }) {
                return alternative.placements.size();
            } else if constexpr (requires { alternative.rests; }) {
                return alternative.rests.size();
            } else if constexpr (requires { alternative.build; }) {
                return alternative.build.size();
            } else {
                return requires { alternative.id; } ? 1 : 0;
            }
        },
        command);
}

}  // namespace trowel
