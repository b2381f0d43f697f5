#pragma once

#include <trowel/rules/attention.hpp>
#include <trowel/tools/drawing.hpp>
#include <trowel/tools/editor.hpp>

namespace trowel {

/// Puts what an editor is doing as a room and other players need it.
class Presenter {
public:
    /// `focus` is where the player is, or what their camera orbits.
    [[nodiscard]] Attention attention_of(const Editor& editor, const Vec3& focus);

private:
    void take_ghost(const std::shared_ptr<const Build>& build, const Lattice& lattice);
    void take_drag(const Editor& editor);

    std::shared_ptr<const CarriedObjects> carried_;
    std::shared_ptr<const Build> ghost_;  ///< What that was made of, if it was a ghost.
    std::optional<Object> first_dragged_;
};

/// Another player's handful, before their motion. Of what they drag, it has the objects that this world holds.
[[nodiscard]] Drawing drawing_of(const CarriedObjects& handful, const World& world);

}  // namespace trowel
