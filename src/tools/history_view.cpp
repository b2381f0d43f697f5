#include <trowel/tools/history_view.hpp>

#include <map>
#include <ranges>

namespace trowel {
namespace {

void add_if_standing(const std::optional<Object>& object, Build& build) {
    if (object && !is_stored(*object)) {
        build.push_back(*object);
    }
}

}  // namespace

PastObjects objects_before(std::span<const HistoryEntry> entries, const Grid& grid) {
    std::map<ObjectId, const Edit*> oldest;
    for (const HistoryEntry& entry : entries) {
        for (const Edit& edit : std::views::reverse(entry.edits)) {
            oldest[edit.id] = &edit;
        }
    }
    PastObjects past;
    Build build;
    for (const auto& [id, edit] : oldest) {
        past.changed.push_back(id);
        add_if_standing(edit->before, build);
    }
    past.drawing = build.empty() ? Drawing() : drawing_of(build, grid);
    return past;
}

Drawing drawing_of(std::span<const Edit> edits, std::optional<Object> Edit::* end, const Grid& grid) {
    Build build;
    for (const Edit& edit : edits) {
        add_if_standing(edit.*end, build);
    }
    return build.empty() ? Drawing() : drawing_of(build, grid);
}

}  // namespace trowel
