#include "games.hpp"

#include "files.hpp"
#include "formats/json/parts.hpp"

#include <sstream>

namespace trowel::app {

Game find_game(const std::string& name) {
    if (name != "sandbox") {
        throw std::runtime_error("no game is called \"" + name + "\"; the bundled game is sandbox");
    }
    return {};
}

PlaceParts read_starter_build(const std::string& name) {
    const std::filesystem::path path = resource_folder() / "games" / name / "starter.jsonl";
    const Result<std::string> content = read_file(path);
    if (!content) {
        throw std::runtime_error(path.string() + ": " + content.refusal().detail);
    }
    PlaceParts build;
    std::istringstream lines(*content);
    for (std::string line; std::getline(lines, line);) {
        json::Fields fields(line);
        if (fields.required<std::string>("op") != "place_part") {
            throw std::runtime_error(path.string() + ": a starter build can only place parts");
        }
        build.parts.push_back(json::read_part(fields));
        fields.finish();
    }
    return build;
}

}  // namespace trowel::app
