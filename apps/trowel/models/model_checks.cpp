#include "models/model_checks.hpp"

#include "files.hpp"
#include "log.hpp"
#include "models/model_file.hpp"
#include "urls.hpp"

#include <nlohmann/json.hpp>

#include <format>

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

/// A side must be off by half of itself, and by a good share of the whole, since a collider leaves out fine detail.
bool is_far_from(const Bounds& collider, const Bounds& model) {
    const Vec3 larger = glm::max(collider.size(), model.size());
    const Vec3 off = glm::abs(collider.low - model.low) + glm::abs(collider.high - model.high);
    const Vec3 allowed = glm::max(larger * 0.5, Vec3{0.2 * std::max({larger.x, larger.y, larger.z})});
    return glm::any(glm::greaterThan(off, allowed));
}

std::string size_and_middle(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    const Vec3 middle = glm::round(bounds.center() * 100.0) / 100.0 + 0.0;
    return std::format("{:.3g} x {:.3g} x {:.3g} about ({:g}, {:g}, {:g})", size.x, size.y, size.z, middle.x, middle.y,
                       middle.z);
}

void check_model(const PieceKind& kind, const Model& model, const std::string& subject, GameFolder& folder) {
    ModelFile file = read_model_file(folder.path / model.path);
    for (const std::string& companion : file.faults.empty() ? file.companions : std::vector<std::string>()) {
        if (!file_within(folder.path, fs::path(model.path).parent_path() / companion)) {
            file.faults.push_back("needs the file \"" + companion + "\", which is outside the game's folder");
        }
    }
    if (!model.swinging_node.empty() && std::ranges::count(file.nodes, model.swinging_node, &ModelNode::name) == 0) {
        file.faults.push_back("has no node called \"" + model.swinging_node + "\"; trowel info lists its nodes");
    }
    fit_to_piece(file, model);
    Bounds collider;
    for (const Solid& solid : folder.game.grid.collider_of({.name = kind.name, .form = kind.form})) {
        collider.include(trowel::bounds_of(solid));
    }
    if (const Bounds shown = bounds_of(file.triangles); is_far_from(collider, shown)) {
        file.warnings.push_back("is " + size_and_middle(shown) + ", but its collider is " + size_and_middle(collider));
    }
    for (const std::string& fault : file.faults) {
        folder.mistakes.push_back(printable(subject + fault));
    }
    for (const std::string& warning : file.warnings) {
        folder.warnings.push_back(printable(subject + warning));
    }
}

}  // namespace

void check_models(GameFolder& folder) {
    for (const PieceKind& kind : folder.game.grid.palette) {
        // What is not even there has been reported with its line.
        if (!kind.model || find_model_flaw(folder.path, kind.model->path)) {
            continue;
        }
        const std::string subject =
            (folder.path / kind.model->path).string() + ": the model of pieces." + kind.name + " ";
        try {
            check_model(kind, *kind.model, subject, folder);
        } catch (const ModelError& error) {
            folder.mistakes.push_back(printable(subject + error.what()));
        }
    }
}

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
