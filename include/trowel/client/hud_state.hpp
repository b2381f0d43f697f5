#pragma once

#include <trowel/tools/editor.hpp>

#include <set>

// What a HUD shows of the thing in hand, the selection and a door. tools/hud.hpp has what needs no editor.

namespace trowel {

/// The ghost, the dragged selection, or the piece that the grid tool is aimed at.
struct GhostState {
    Bounds bounds{};                  ///< Where the ghost shows.
    Vec3 offset{0};                   ///< The offset from the ghost's drawing to where it shows.
    bool replaces_selection = false;  ///< Whether the selection is hidden meanwhile, as while it is being resized.
    std::size_t count = 1;            ///< How many objects a click would place.
    Price price{};
    Price refund{};
    std::optional<Area> claim{};  ///< The land that the ghost would claim.
    ClaimLoss claim_loss{};
    std::optional<Refusal> refusal{};
    std::optional<BoundedValue> support{};  ///< The support that the weakest of the ghost's pieces would have.
    std::size_t collapsing = 0;             ///< How many other pieces would collapse.
    std::optional<BoundedValue> health{};   ///< The health of the piece that the grid tool is aimed at.
};

/// What the edit in hand would do to support, whichever tool holds it.
[[nodiscard]] const SupportPreview& support_in_hand(const Editor& editor);

struct SelectionSummary {
    std::size_t part_count = 0;
    std::size_t piece_count = 0;
    std::set<std::string> kinds{};  ///< The names of the selected pieces.
    std::set<PlayerId> builders{};  ///< Who placed the selected objects.
    Bounds bounds{};
    std::size_t group_count = 0;
    bool is_one_group = false;      ///< Whether the selection is all of one group and nothing else.
    Price refund{};                 ///< What demolishing the selection would pay back.
    std::size_t collapsing = 0;     ///< How many other pieces that would bring down.
    GroupId group = GroupId::none;  ///< What `selected_group` gives.
};

[[nodiscard]] SelectionSummary summarize_selection(const Editor& editor);

/// The door that `use_door` would open or shut.
struct DoorPrompt {
    bool is_open = false;
    bool is_allowed = true;
    Vec3 middle{0};
    Vec3 top{0};
};

[[nodiscard]] std::optional<DoorPrompt> door_prompt(const Editor& editor);

inline constexpr const char* write_verb = "trowel:write";

/// What a HUD shows beside an object: what can be done with it, and its traits.
struct ObjectPrompt {
    struct Choice {
        std::string label;
        std::string verb;  ///< Empty for opening or shutting a door, and `write_verb` for writing on a sign.
        Control control = Control::use;
        bool is_allowed = true;
    };

    ObjectId id = ObjectId::none;
    std::string label{};            ///< The label of a piece, or the name of a part.
    std::vector<Choice> choices{};  ///< Empty unless the object is the one that `usable_at_hand` finds.
    Traits traits{};                ///< Those that the player may see.
    Vec3 middle{0};
    Vec3 top{0};
    std::optional<BoundedValue>
        health{};  ///< If the piece has `max_health`. Its `health` is then not among the traits.
};

/// The prompt for the piece at hand, or else for the object under the pointer if that has traits to show.
[[nodiscard]] std::optional<ObjectPrompt> object_prompt(const Editor& editor);
/// The prompt for a piece with health that is under the pointer, while `object_prompt` is for another.
[[nodiscard]] std::optional<ObjectPrompt> health_prompt(const Editor& editor);

}  // namespace trowel
