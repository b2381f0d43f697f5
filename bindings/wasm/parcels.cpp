#include "client.hpp"

#include <trowel/net/detail/parcel.hpp>
#include <trowel/rules/builds.hpp>

namespace trowel::wasm {
namespace {

Result<Build> build_in(const val& bytes) {
    std::optional<Parcel> parcel = decode_parcel(bytes_of(bytes));
    if (!parcel || parcel->build.empty()) {
        return Refusal(Reason::invalid, "There is nothing in it to place");
    }
    return std::move(parcel->build);
}

val describe_parcel(const JsClient& client, const val& bytes) {
    const std::optional<Parcel> parcel = decode_parcel(bytes_of(bytes));
    if (!parcel) {
        return val::null();
    }
    const auto root_to_js = [](const auto& root) {
        return object_of({{"name", to_js(root.first)}, {"count", val(root.second)}});
    };
    return object_of({{"count", val(parcel->build.size())},
                      {"hasPieces", val(has_pieces(parcel->build))},
                      {"bounds", to_js(bounds_of(parcel->build, client.core.replica().world().lattice()))},
                      {"warnings", val::array(parcel->warnings)},
                      {"isPlace", val(parcel->is_place)},
                      {"elsewhere", array_of(parcel->elsewhere, root_to_js)}});
}

val hold_parcel(JsClient& client, const val& bytes) {
    Result<Build> build = build_in(bytes);
    if (!build) {
        return client.refusal_to_js(build.refusal());
    }
    client.core.editor().hold(std::move(*build));
    return val::null();
}

val place_parcel(JsClient& client, const val& bytes) {
    Result<Build> build = build_in(bytes);
    // This takes up a tool that selects, so that what is placed shows as the selection.
    client.core.editor().select({});
    const std::optional<Refusal> refusal =
        build ? client.core.editor().submit(PlaceBuild{std::move(*build)}) : build.refusal();
    return refusal ? client.refusal_to_js(refusal) : val(client.core.replica().last_sequence());
}

/// From the outermost in.
val groups_to_js(const GroupPath& path) {
    val groups = path.depth() > 1 ? groups_to_js(path.parent()) : val::array();
    if (!path.empty()) {
        groups.call<void>("push", object_of({{"group", to_js(path.id())}, {"name", to_js(path.name())}}));
    }
    return groups;
}

val draw_parcel(const JsClient& client, const val& bytes) {
    const Grid& grid = client.core.replica().world().grid();
    return array_of(decode_parcel(bytes_of(bytes)).value_or(Parcel()).build, [&](const Object& object) {
        const auto* part = std::get_if<Part>(&object);
        Drawing drawing{part != nullptr ? part->solid.position : pose_of(std::get<Piece>(object), grid.lattice).origin};
        drawing.add(object, grid);
        LightsAndSigns lights_and_signs;
        lights_and_signs.add(object, grid);
        return object_of({{"name", to_js(std::visit([](const auto& either) { return either.name; }, object))},
                          {"group", val(static_cast<std::uint32_t>(group_of(object)))},
                          {"groups", groups_to_js(group_path_of(object))},
                          {"lightsAndSigns", to_js(lights_and_signs)},
                          {"drawing", to_js(drawing)}});
    });
}

val selected_ids(const JsClient& client) {
    return array_of(client.core.editor().selection().ids(), [](ObjectId id) { return to_js(id); });
}

}  // namespace

void bind_parcels(const ClientClass& client) {
    client.function("describeParcel", &describe_parcel)
        .function("holdParcel", &hold_parcel)
        .function("placeParcel", &place_parcel)
        .function("drawParcel", &draw_parcel)
        .function("selectedIds", &selected_ids);
}

}  // namespace trowel::wasm
