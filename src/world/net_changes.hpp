#pragma once

#include <trowel/world/changes.hpp>

namespace trowel {

/// As `Changes::net`, without the copy.
void keep_net_changes(Changes& changes);

}  // namespace trowel
