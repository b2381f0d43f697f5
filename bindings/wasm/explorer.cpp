#include "client.hpp"
#include "values.hpp"

#include <algorithm>

namespace trowel::wasm {
namespace {

/// From 0, for a number that may be anything.
std::size_t index_from_js(double number) {
    return number >= 1 ? static_cast<std::size_t>(std::min(number, 4e9)) : 0;
}

GroupId group_from_js(double number) {
    return static_cast<GroupId>(index_from_js(number));
}

ExplorerNode node_from_js(const val& node) {
    const auto number = [&](const char* name) { return node[name].isNumber() ? node[name].as<double>() : 0; };
    const ObjectId object = id_from_js(number("id"));
    return {object == ObjectId::none ? group_from_js(number("group")) : GroupId::none, object};
}

val row_to_js(const ExplorerRow& row) {
    return object_of({{"group", to_js(row.node.group)},
                      {"id", to_js(row.node.object)},
                      {"name", to_js(row.name)},
                      {"label", to_js(row.label)},
                      {"depth", val(row.depth)},
                      {"count", val(row.count)},
                      {"isWhole", val(row.is_whole)},
                      {"isOpen", val(row.is_open)},
                      {"isSelected", val(row.is_selected)},
                      {"isHidden", val(row.is_hidden)},
                      {"isLocked", val(row.is_locked)},
                      {"isPiece", val(row.is_piece)},
                      {"hasLight", val(row.has_light)},
                      {"hasSign", val(row.has_sign)}});
}

val explorer_state(JsClient& client) {
    Explorer& explorer = client.core.explorer();
    return object_of(
        {{"rowCount", val(explorer.row_count())}, {"revision", val(static_cast<double>(explorer.revision()))}});
}

val explorer_rows(JsClient& client, double first, double count) {
    return array_of(client.core.explorer().rows(index_from_js(first), index_from_js(count)), row_to_js);
}

val parent_row(JsClient& client, double row) {
    const std::optional<std::size_t> parent = client.core.explorer().parent_row(index_from_js(row));
    return parent ? val(*parent) : val::null();
}

void search_explorer(JsClient& client, const std::string& text) {
    client.core.explorer().search(text);
}

void set_group_open(JsClient& client, double group, bool is_open) {
    client.core.explorer().set_open(group_from_js(group), is_open);
}

val reveal_selection(JsClient& client) {
    const std::optional<std::size_t> row = client.core.explorer().reveal_selection();
    return row ? val(*row) : val::null();
}

void select_node(JsClient& client, const val& node, bool extend) {
    client.core.explorer().select(node_from_js(node), extend);
}

void select_rows(JsClient& client, double first, double last) {
    client.core.explorer().select_rows(index_from_js(first), index_from_js(last));
}

val rename_node(JsClient& client, const val& node, const std::string& name) {
    return client.refusal_to_js(client.core.explorer().rename(node_from_js(node), name));
}

val move_node(JsClient& client, const val& node, double into) {
    return client.refusal_to_js(client.core.explorer().move(node_from_js(node), group_from_js(into)));
}

void set_hidden(JsClient& client, const val& node, bool is_hidden) {
    client.core.explorer().set_hidden(node_from_js(node), is_hidden);
}

void set_locked(JsClient& client, const val& node, bool is_locked) {
    client.core.explorer().set_locked(node_from_js(node), is_locked);
}

void clear_marks(JsClient& client) {
    client.core.editor().set_hidden({});
    client.core.editor().set_locked({});
}

void close_explorer(JsClient& client) {
    client.core.close_explorer();
}

}  // namespace

void bind_explorer(const ClientClass& client) {
    client.function("explorer.state", &explorer_state)
        .function("explorer.rows", &explorer_rows)
        .function("explorer.parentRow", &parent_row)
        .function("explorer.search", &search_explorer)
        .function("explorer.setOpen", &set_group_open)
        .function("explorer.revealSelection", &reveal_selection)
        .function("explorer.select", &select_node)
        .function("explorer.selectRows", &select_rows)
        .function("explorer.rename", &rename_node)
        .function("explorer.move", &move_node)
        .function("explorer.setHidden", &set_hidden)
        .function("explorer.setLocked", &set_locked)
        .function("explorer.showAndUnlockAll", &clear_marks)
        .function("explorer.close", &close_explorer);
}

}  // namespace trowel::wasm
