#pragma once

#include <trowel/formats/export_stream.hpp>
#include <trowel/roblox/roblox.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/world/world.hpp>

#include <filesystem>
#include <memory>

// A format is named by its extension, in lower case and with its dot.
namespace trowel::app {

inline constexpr std::string_view script_extension = ".jsonl";

/// Changes nothing in the file, which may be in use.
[[nodiscard]] World read_world_in(const Game& game, const std::filesystem::path& path);

[[nodiscard]] std::optional<Refusal> check_format(std::string_view extension);

// What these are given must outlive the stream, unchanged.
[[nodiscard]] Result<std::unique_ptr<ExportStream>> export_of(ObjectList objects, const Game& game,
                                                              std::string_view extension);
/// Of these objects, or without them of the whole world.
[[nodiscard]] Result<std::unique_ptr<ExportStream>> export_of(const World& world,
                                                              const std::optional<std::vector<ObjectId>>& ids,
                                                              const Game& game, std::string_view extension);

/// How many parts a Roblox file of the objects would hold.
[[nodiscard]] std::size_t count_exported_parts(const ObjectList& objects, const Grid& grid);

/// In ascending order of id. The world must outlive the list.
[[nodiscard]] ObjectList list_standing_objects(const World& world);
/// The same, as copies.
[[nodiscard]] Build standing_objects(const World& world);
/// An account of what those are without.
[[nodiscard]] std::vector<std::string> left_out_of_build(const World& world);

}  // namespace trowel::app
