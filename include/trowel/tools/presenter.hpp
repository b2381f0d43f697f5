#pragma once

#include <trowel/rules/attention.hpp>
#include <trowel/tools/drawing.hpp>
#include <trowel/tools/editor.hpp>

namespace trowel {

/// Describes what an editor is doing, for the room and the other players.
class Presenter {
public:
    /// The attention to send to the room. `focus` is where the player is, or what their camera orbits.
    [[nodiscard]] Attention attention_of(const Editor& editor, const Vec3& focus);

private:
    void take_ghost(const std::shared_ptr<const Build>& build, const Grid& grid);
    void take_drag(const Editor& editor);

    std::shared_ptr<const CarriedObjects> carried_;
    std::shared_ptr<const Build> ghost_;  ///< What `carried_` was made from, if it was a ghost.
    std::optional<Object> first_dragged_;
};

/// Draws what another player carries, before its motion. Dragged objects that this world lacks are left out.
[[nodiscard]] Drawing drawing_of(const CarriedObjects& carried, const World& world);

}  // namespace trowel
