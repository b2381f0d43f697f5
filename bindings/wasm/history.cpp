#include "client.hpp"

#include <trowel/net/detail/parcel.hpp>
#include <trowel/script/detail/bindings.hpp>
#include <trowel/tools/history_view.hpp>
#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

std::size_t load_history(JsClient& client, const val& bytes) {
    client.history = (bytes.isNull() ? std::nullopt : decode_history_page(bytes_of(bytes))).value_or(HistoryPage());
    client.core.hide({});
    return client.history.entries.size();
}

val subject_of(const Edit& edit) {
    const Object object = edit.after.value_or(edit.before.value_or(Part()));
    const auto* part = std::get_if<Part>(&object);
    return object_of({{"id", to_js(edit.id)},
                      {"action", to_js(name_of_action(edit.action))},
                      {"piece", part == nullptr ? to_js(std::get<Piece>(object).name) : val::null()},
                      {"shape", part != nullptr ? to_js(name_of(part->solid.shape)) : val::null()}});
}

val describe_history_entry(const JsClient& client, std::size_t index) {
    if (index >= client.history.entries.size()) {
        return val::null();
    }
    const HistoryEntry& entry = client.history.entries[index];
    return object_of({{"entry", val(static_cast<double>(entry.entry))},
                      {"time", val(static_cast<double>(entry.time.time_since_epoch().count()))},
                      {"player", to_js(entry.player)},
                      {"op", to_js(entry.op)},
                      {"count", val(entry.edits.size())},
                      {"subject", entry.edits.empty() ? val::null() : subject_of(entry.edits.back())}});
}

val draw_history_entry(const JsClient& client, std::size_t index) {
    const auto& entries = client.history.entries;
    const std::span<const Edit> edits = index < entries.size() ? entries[index].edits : std::span<const Edit>();
    const Grid& grid = client.core.replica().world().grid();
    return object_of({{"before", to_js(drawing_of(edits, &Edit::before, grid))},
                      {"after", to_js(drawing_of(edits, &Edit::after, grid))}});
}

val rewind_history(JsClient& client, std::size_t count) {
    const std::span<const HistoryEntry> entries = client.history.entries;
    PastObjects past =
        objects_before(entries.first(std::min(count, entries.size())), client.core.replica().world().grid());
    client.core.hide(std::move(past.changed));
    return to_js(past.drawing);
}

}  // namespace

void bind_history(const ClientClass& client) {
    client.function("loadHistory", &load_history)
        .function("historyEntry", &describe_history_entry)
        .function("drawHistoryEntry", &draw_history_entry)
        .function("rewindHistory", &rewind_history);
}

}  // namespace trowel::wasm
