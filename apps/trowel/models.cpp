#include "models.hpp"

#include "files.hpp"
#include "urls.hpp"

#include <nlohmann/json.hpp>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

/// A text glTF names its buffers and images, which must have come along with it.
std::optional<std::string> find_missing_companion(const fs::path& folder, const fs::path& path,
                                                  const nlohmann::json& gltf) {
    for (const char* list : {"buffers", "images"}) {
        for (const nlohmann::json& entry : gltf.contains(list) ? gltf[list] : nlohmann::json()) {
            const std::string uri =
                entry.contains("uri") && entry["uri"].is_string() ? entry["uri"].get<std::string>() : "data:";
            if (!uri.starts_with("data:") && !file_within(folder, path.parent_path() / percent_decoded(uri))) {
                return "needs the file \"" + uri + "\" beside it; copy that into the game's folder too";
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> find_model_flaw(const fs::path& folder, const std::string& path) {
    const std::optional<fs::path> file = file_within(folder, path);
    if (!file) {
        return "is \"" + path + "\", which is no file within " + folder.string() +
               "; give its path from there, with / between folders";
    }
    const std::string extension = extension_of(*file);
    const Result<std::string> content = read_file(*file);
    if (!content) {
        return "is unusable: " + content.refusal().detail;
    }
    if (extension == ".glb" && content->starts_with("glTF")) {
        return std::nullopt;
    }
    const auto gltf = nlohmann::json::parse(*content, nullptr, false);
    if (extension != ".gltf" || !gltf.contains("asset")) {
        return "is \"" + path + "\", which is not glTF; export it as .glb or .gltf";
    }
    return find_missing_companion(folder, path, gltf);
}

}  // namespace trowel::app
