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

}  // namespace trowel
