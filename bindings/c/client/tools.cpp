#include "client.hpp"

using namespace trowel;
using namespace trowel::c;

trowel_status trowel_client_set_tool(trowel_client* client, int32_t tool) {
    static_assert(TROWEL_TOOL_PLACE == static_cast<int>(Tool::place) &&
                  TROWEL_TOOL_PIVOT == static_cast<int>(Tool::pivot));
    return working(
        client, [&](Client& core) { core.editor().set_tool(given_choice<Tool>(tool, TROWEL_TOOL_PIVOT + 1, "tool")); });
}

trowel_status trowel_client_hold_new(trowel_client* client, const char* name, const char* variant) {
    return working(client, [&](Client& core) {
        const PieceKind& kind = given_kind(name, core.replica().world().grid());
        core.editor().set_tool(Tool::place);
        core.editor().pieces().hold_new(kind.name, text_or_empty(variant));
    });
}

trowel_status trowel_client_hold_stored(trowel_client* client, trowel_id id) {
    return working(client, [&](Client& core) {
        if (!core.replica().world().piece(ObjectId{id}).value_or(Piece()).storage) {
            return answer(TROWEL_NOT_STORED, "No stored piece has that id");
        }
        core.editor().set_tool(Tool::place);
        core.editor().pieces().hold_stored(ObjectId{id});
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_client_set_variant(trowel_client* client, const char* variant) {
    return working(client, [&](Client& core) { core.editor().pieces().set_variant(text_or_empty(variant)); });
}

trowel_status trowel_client_hold_blueprint(trowel_client* client, const char* name) {
    return working(client, [&](Client& core) { return core.hold_blueprint(std::string(given_text(name, "name"))); });
}

trowel_status trowel_client_set_cut(trowel_client* client, const double* height) {
    return working(client, [&](Client& core) {
        require(height == nullptr || std::isfinite(*height), "The height must be finite");
        core.editor().set_cut(height != nullptr ? std::optional(*height) : std::nullopt);
    });
}

trowel_status trowel_client_settings(const trowel_client* client, const trowel_property** settings, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const Properties values = values_of(core.editor().settings());
        return give_lent(settings, count, lend(values, loan), values.size());
    });
}

trowel_status trowel_client_change_settings(trowel_client* client, const trowel_property* settings, size_t count) {
    return working(client, [&](Client& core) {
        core.editor().set_settings(accepted(with_values(core.editor().settings(), given_properties(settings, count))));
    });
}

trowel_status trowel_client_piece_options(const trowel_client* client, trowel_piece_options* options) {
    return guarded([&] {
        const PieceToolOptions& now = given(client, "client").core.editor().pieces().options();
        return give(options,
                    {now.allowed_color.rgb(), now.refused_color.rgb(), now.aim_distance, to_flag(now.remove_stores),
                     to_flag(now.includes_parts), to_flag(now.prefers_stored), to_flag(now.snaps)});
    });
}

trowel_status trowel_client_set_piece_options(trowel_client* client, const trowel_piece_options* options) {
    return working(client, [&](Client& core) {
        require(given(options, "options").aim_distance > 0, "The aim distance must be above zero");
        core.editor().pieces().set_options({.allowed_color = Color::from_rgb(options->allowed_color),
                                            .refused_color = Color::from_rgb(options->refused_color),
                                            .aim_distance = options->aim_distance,
                                            .remove_stores = options->remove_stores != 0,
                                            .includes_parts = options->includes_parts != 0,
                                            .prefers_stored = options->prefers_stored != 0,
                                            .snaps = options->snaps != 0});
    });
}
