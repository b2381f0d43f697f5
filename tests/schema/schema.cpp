#include "schema.hpp"

#include "script/hook_fields.hpp"
#include "script/operation.hpp"

#include <trowel/net/room.hpp>

namespace trowel::script {
namespace {

Json json_of_list(const FieldList& list) {
    Json fields = Json::object();
    for (const auto& [field, type, choices] : list.entries) {
        Json entry{{"type", type}, {"required", field.is_required}, {"doc", field.doc}};
        if (!choices.empty()) {
            entry["choices"] = std::vector(choices.begin(), choices.end());
        }
        if (field.range != Range()) {
            entry["range"] = {field.range.low, field.range.high};
        }
        fields.emplace(field.name, std::move(entry));
    }
    return {{"fields", fields}, {"alternatives", list.alternatives}};
}

/// Lists the fields that `read` asks for, up to where it would act.
Json list_fields(const std::function<void(Fields&)>& read) {
    FieldList list;
    Fields fields(list);
    try {
        read(fields);
        fields.finish();
    } catch (const FieldList::Complete&) {
        return json_of_list(list);
    }
    return {};
}

Json json_of_operation(const Operation& operation, Target& target) {
    constexpr std::array kinds{"read_only", "player_edit", "game_edit", "simulation", "restore", "history"};
    Json json = list_fields(
        [&](Fields& fields) { static_cast<void>(operation.perform({target, fields, Actor::game(), true})); });
    json.update({{"kind", kinds[static_cast<std::size_t>(operation.kind)]},
                 {"doc", operation.doc},
                 {"answer", operation.answer}});
    return json;
}

}  // namespace

std::string schema_json() {
    Room room{World()};
    const std::unique_ptr<Target> target = target_of(room);
    Json operations = Json::object();
    for (const auto& [table, needs_host] :
         {std::pair(common_operations(), false), std::pair(host_operations(), true)}) {
        for (const Operation& operation : table) {
            Json& json = operations[std::string(operation.name)] = json_of_operation(operation, *target);
            json["needs_host"] = needs_host;
        }
    }
    Json part = list_fields([](Fields& fields) { static_cast<void>(read_part(fields)); });
    part["defaults"] = to_json(Part(), room.world());
    const Json area = list_fields([](Fields& fields) { static_cast<void>(read_area(fields)); });
    Json edit = Json::object();
    for (const HookField& field : hook_fields()) {
        edit[field.name] = {{"type", field.type}, {"doc", field.doc}};
    }
    Json reasons = Json::array();
    for (int number = 0; number < reason_count; ++number) {
        reasons.push_back(name_of(static_cast<Reason>(number)));
    }
    return to_line({{"operations", operations}, {"part", part}, {"area", area}, {"edit", edit}, {"reasons", reasons}});
}

}  // namespace trowel::script
