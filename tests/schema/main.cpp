#include "rules/game_description.hpp"
#include "schema.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

// Prints the descriptions of the operations, a part, an area and a game file's keys, as JSON.

namespace trowel {
namespace {

using Json = nlohmann::ordered_json;

Json keys_of(const Described auto& defaults) {
    Json keys = Json::object();
    describe(defaults, [&]<class Member>(const Member& member, const Field& field) {
        Json& key = keys[field.name] = {{"is_custom", field.is_custom}};
        if (field.range != Range()) {
            key["range"] = {field.range.low, field.range.high};
        }
        if constexpr (NamedEnum<Member>) {
            key["choices"] = std::vector(names_of(member).begin(), names_of(member).end());
            key["default"] = names_of(member)[static_cast<std::size_t>(member)];
        } else if constexpr (std::is_arithmetic_v<Member>) {
            key["default"] = member;
        }
    });
    return keys;
}

}  // namespace
}  // namespace trowel

int main() try {
    using namespace trowel;
    Json schema = Json::parse(script::schema_json());
    schema["game"] = keys_of(Game());
    schema["piece"] = keys_of(PieceKind());
    std::cout << schema << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
