#include <trowel/rules/command.hpp>

namespace trowel {

std::vector<ObjectId>* targets_of(Command& command) {
    return std::visit(
        [](auto& alternative) -> std::vector<ObjectId>* {
            if constexpr (requires { alternative.ids; }) {
                return &alternative.ids;
            } else {
                return nullptr;
            }
        },
        command);
}

}  // namespace trowel
