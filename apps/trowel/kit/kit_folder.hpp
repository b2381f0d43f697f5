#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

// Where a kit's files are, and where they go in a game's folder.
namespace trowel::app {

struct KitFile {
    std::filesystem::path source;
    std::string path_in_game;  ///< From the game's folder, with / between folders.
};

/// What earlier runs have done to a game.
struct KitRecord {
    /// Where each folder of copies came from. Both paths are from the game's folder. Real kits often have one name,
    /// such as `gltf`, so a name cannot tell whether two are the same kit.
    std::map<std::string, std::string> sources{};
    /// The models that have been added. This is what keeps a piece that its author has deleted from coming back.
    std::set<std::string> models{};
};

[[nodiscard]] KitRecord read_kit_record(const std::filesystem::path& game_folder);
void write_kit_record(const std::filesystem::path& game_folder, const KitRecord& record);

/// The models in a folder and below it, or the one that is named, in the order of their paths. One that is in the
/// game's folder already stays where it is. Any other goes under `models/`, in a folder that the record notes as this
/// kit's.
[[nodiscard]] std::vector<KitFile> find_kit_files(const std::filesystem::path& models,
                                                  const std::filesystem::path& game_folder, KitRecord& record);

/// Whether each of the files that a model needs would be within the game's folder.
[[nodiscard]] bool stays_within_game(const KitFile& file, const std::vector<std::string>& companions);

/// Copies a model and the files that it needs, except over a copy that is newer.
void copy_into_game(const KitFile& file, const std::vector<std::string>& companions,
                    const std::filesystem::path& game_folder);

/// Whole or not at all. Throws with the cause.
void write_text_file(const std::filesystem::path& path, std::string text);

}  // namespace trowel::app
