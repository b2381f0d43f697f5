#pragma once

#include <trowel/client/client.hpp>

namespace trowel {

/// Remembers the ghost that a front end last took, so that a large one is drawn and measured once.
class GhostView {
public:
    [[nodiscard]] std::optional<GhostDrawing> take(const Editor& editor);
    [[nodiscard]] std::optional<GhostState> state(const Editor& editor) const;

private:
    [[nodiscard]] std::shared_ptr<const Build> build_in_hand(const Editor& editor) const;
    [[nodiscard]] Bounds bounds_in_hand(const Editor& editor) const;

    std::shared_ptr<const Build> build_;
    std::optional<Color> color_;
    Bounds bounds_;
};

}  // namespace trowel
