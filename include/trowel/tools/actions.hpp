#pragma once

#include <trowel/tools/editor.hpp>

// What buttons, keys and typed values do with an editor's selection. Each is one command.
namespace trowel {

/// All that shows.
void select_all(Editor& editor);

/// Cuts at what the pointer is on, or else at what is in the middle of the view; or ends the cut.
void toggle_cut(Editor& editor);

/// By a typed amount, along or about an axis of `Editor::frame`, as its handle would.
std::optional<Refusal> adjust(Editor& editor, int axis, double amount);

/// By one increment, the way that is nearest to `direction`, in which x is the viewer's right and -z is ahead. The tool
/// says whether that moves, turns or resizes.
std::optional<Refusal> nudge(Editor& editor, const Vec3& direction);

/// Into the editor's clipboard.
std::optional<Refusal> copy(Editor& editor);
/// Copies, and then demolishes.
std::optional<Refusal> cut(Editor& editor);
/// Takes the clipboard in hand.
std::optional<Refusal> paste(Editor& editor);

/// Puts a copy beside the selection, to the viewer's right. If it may not go there, the copy is held as a paste.
std::optional<Refusal> duplicate(Editor& editor);

/// Adds a row of copies along the world axis nearest to `direction`, with a gap between each and the next.
std::optional<Refusal> repeat(Editor& editor, const Vec3& direction, int count, double gap);

}  // namespace trowel
