#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/edit.hpp>

#include <functional>

// What a command is about, and the refusals for naming what is not there.
namespace trowel {

template <class... Kinds>
[[nodiscard]] bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

// A command's targets are the ids that it names.
[[nodiscard]] bool names_any(const Command& command, const std::function<bool(ObjectId)>& is_wanted);
void replace_targets(Command& command, const std::function<ObjectId(ObjectId)>& replacement);
void drop_repeated_targets(Command& command);
/// How many objects it names or would make.
[[nodiscard]] std::size_t objects_in(const Command& command);

/// How many ids the batch's own commands take, for new objects and areas.
[[nodiscard]] std::size_t things_made_by(const CommandBatch& batch);

/// The bytes of the edited objects' attachments, each at whichever end of its edit has more.
[[nodiscard]] std::size_t attachment_bytes_in(std::span<const Edit> edits);
/// About the bytes of the named and nested groups that the edits leave their objects in.
[[nodiscard]] std::size_t group_bytes_in(std::span<const Edit> edits);
/// Attachments of this many bytes cost as much to save and send as one object.
inline constexpr std::size_t attachment_bytes_worth_an_object = 64;

/// The ids in ascending order, each once; `invalid` if there are none, too many, or one does not stand.
[[nodiscard]] Result<std::vector<ObjectId>> checked_targets(const World& world, std::vector<ObjectId> ids);

inline constexpr const char* missing_object_detail = "No object has the id ";

[[nodiscard]] Refusal no_such_object(ObjectId id);
[[nodiscard]] Refusal not_standing(const World& world, ObjectId id);
[[nodiscard]] Refusal no_such_area(ObjectId id);
[[nodiscard]] Refusal no_such_blueprint(const std::string& name);
[[nodiscard]] Refusal past_coordinate_limit();

}  // namespace trowel
