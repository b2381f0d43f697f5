#pragma once

#include <trowel/tools/editor.hpp>

namespace trowel {

/// One step of a nudge key.
struct Nudge {
    Adjustment adjustment;
    double increment;
    double sign;

    /// What this many steps come to, for the objects of an adjuster that has the nudge's adjustment.
    [[nodiscard]] double amount(const Adjuster& adjuster, int steps) const {
        const double step = adjuster.grid_step().value_or(increment);
        return adjuster.stepped(sign * step * steps, step);
    }
};

/// `direction` is as for `nudge`. Nothing if there is no selection to nudge.
[[nodiscard]] std::optional<Nudge> nudge_toward(const Editor& editor, const Vec3& direction);

/// The viewer's right, made level.
[[nodiscard]] Vec3 level_rightward(const Editor& editor);

[[nodiscard]] inline Refusal stopped_at_contact() {
    return Refusal(Reason::blocked, "It is stopped at contact");
}

}  // namespace trowel
