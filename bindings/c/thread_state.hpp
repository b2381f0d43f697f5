#pragma once

#include <trowel/world/attachments.hpp>

#include <string>

namespace trowel::c {

/// The answers that last until the same thread next asks for one.
struct ThreadState {
    std::string detail{};
    std::string text{};
    std::string script{};
    std::string reply{};
    Attachments attachments{};
};

[[nodiscard]] ThreadState& thread_state();

}  // namespace trowel::c
