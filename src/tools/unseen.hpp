#pragma once

#include <trowel/tools/sight.hpp>

#include <functional>

namespace trowel {

/// The line from past the unseen objects that it meets before anything else. An empty function sees everything.
[[nodiscard]] Sightline past_unseen(const Obstacles& obstacles, Sightline line,
                                    const std::function<bool(ObjectId)>& is_unseen);

}  // namespace trowel
