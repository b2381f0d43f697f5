#pragma once

#include <trowel/tools/editor.hpp>

// What buttons, keys and typed values do with an editor's selection. Each is one command.
namespace trowel {

/// Selects every object that is not above the height cut, hidden or locked.
void select_all(Editor& editor);

/// Toggles the height cut. It cuts at what the pointer is on, or else at what is in the middle of the view.
void toggle_cut(Editor& editor);

/// Moves, turns or resizes the selection by a typed amount, as the handle on that axis of `Editor::frame` would.
std::optional<Refusal> adjust(Editor& editor, int axis, double amount);

/// Adjusts the selection by one increment, the way that is nearest to `direction`, in which x is the viewer's right and
/// -z is ahead. The tool says whether that moves, turns or resizes.
std::optional<Refusal> nudge(Editor& editor, const Vec3& direction);

/// What the Delete key does: it lets go of what a tool has in hand, or else demolishes the selection.
std::optional<Refusal> delete_or_cancel(Editor& editor);
/// Removes the one object that is aimed at, whatever the tool. A piece is stored if the remove tool would store it.
std::optional<Refusal> remove_aimed(Editor& editor);

/// Gives the selected parts an empty sign, on the face of the first that shows most, in black or white to stand out.
std::optional<Refusal> add_sign(Editor& editor);

/// Copies the selection into the editor's clipboard.
std::optional<Refusal> copy(Editor& editor);
/// Copies and demolishes the selection, or if that is refused does neither.
std::optional<Refusal> cut(Editor& editor);
/// Takes the clipboard in hand.
std::optional<Refusal> paste(Editor& editor);

/// Moves the selection as one, so that the middle of its bounds has this coordinate along the world's x, y or z.
std::optional<Refusal> center_on(Editor& editor, int axis, double coordinate);
/// Scales the selection as one from its base, so that its bounds have this length along the world's x, y or z.
std::optional<Refusal> scale_to(Editor& editor, int axis, double length);

/// Puts a copy to the viewer's right of the selection or, if there are handles to move it with, in the same place. A
/// copy that may not go there, or that has a price, is held as a paste instead.
std::optional<Refusal> duplicate(Editor& editor);

/// Adds a row of copies along the axis nearest to `direction`, with a gap between each and the next. With the setting
/// `local_axes`, the direction is in the selection's own frame.
std::optional<Refusal> repeat(Editor& editor, const Vec3& direction, int count, double gap);
/// Shows what `repeat` would add.
void suggest_repeat(Editor& editor, const Vec3& direction, int count, double gap);

/// The outermost group whose members are the selection, if that is of two objects or more; otherwise none.
[[nodiscard]] GroupId selected_group(const Editor& editor);

/// How the selection is to be lined up. With the setting `local_axes`, the axis is that of `Editor::active`, or else of
/// the first object.
struct Alignment {
    int axis = 0;
    AlignSide side = AlignSide::middle;
    bool distributes = false;   ///< Whether the objects are spaced evenly, and not brought level.
    bool keeps_active = false;  ///< Whether they are brought level with `Editor::active`, which stays where it is.
};

/// The command that lines up the selection, for `Editor::submit` or `Editor::suggest`.
[[nodiscard]] Command command_to_align(const Editor& editor, const Alignment& alignment);

}  // namespace trowel
