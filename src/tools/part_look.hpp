#pragma once

#include <trowel/tools/drawing.hpp>

namespace trowel {

[[nodiscard]] inline Look look_of(const Part& part) {
    return {.shape = part.solid.shape,
            .translucent =
                part.transparency > 0 || part.material == Material::glass || part.material == Material::force_field};
}

}  // namespace trowel
