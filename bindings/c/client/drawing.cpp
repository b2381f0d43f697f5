#include "client.hpp"

#include <trowel/tools/presenter.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

static_assert(sizeof(trowel_instance) == sizeof(Instance) &&
              offsetof(trowel_instance, material) == offsetof(Instance, material));

/// The batch points into the look and the instances.
trowel_draw_batch batch_of(const Look& look, const Vec3& origin, const std::vector<Instance>& instances) {
    trowel_draw_batch made{};
    made.model = look.model.c_str();
    made.shape = static_cast<std::int32_t>(look.shape);
    made.is_translucent = to_flag(look.translucent);
    made.is_swinging_node = to_flag(look.is_swinging_node);
    made.origin = to_c(origin);
    made.instances = reinterpret_cast<const trowel_instance*>(instances.data());
    made.instance_count = instances.size();
    return made;
}

trowel_draw_batch batch_of_world(const Batch& batch) {
    trowel_draw_batch made = batch_of(batch.look, batch.origin, batch.instances);
    made.id = batch.id;
    made.is_selected = to_flag(batch.selected);
    made.is_distant = to_flag(batch.is_distant);
    made.object = to_c(batch.object);
    return made;
}

trowel_status give_drawing(Drawing drawing, Loan& loan, const trowel_draw_batch** batches, std::size_t* count) {
    const Drawing& kept = *loan.keep(std::move(drawing));
    const auto convert = [&](const auto& alike) { return batch_of(alike.first, kept.origin, alike.second); };
    return give_lent(batches, count, loan.list(kept.instances, convert), kept.instances.size());
}

Drawing drawing_of_layer(const Client& client, std::int32_t layer, const trowel_vec3& point) {
    const World& world = client.replica().world();
    switch (given_choice<int>(layer, TROWEL_LAYER_SUPPORT + 1, "layer")) {
    case TROWEL_LAYER_SCENERY: {
        const std::vector<Part>& scenery = client.replica().rules().game.scenery;
        return drawing_of(Build(scenery.begin(), scenery.end()), world.grid());
    }
    case TROWEL_LAYER_COLLIDERS:
        return draw_colliders(world, given_point(point, "point"));
    case TROWEL_LAYER_SUPPORT:
        return draw_support(world, given_point(point, "point"));
    default:
        return client.animator().drawing(world, client.editor().selection(), layer == TROWEL_LAYER_MOVING_SELECTED);
    }
}

}  // namespace

trowel_status trowel_client_take_batches(trowel_client* client, const trowel_vec3* eye,
                                         const trowel_draw_batch** batches, size_t* count) {
    return taking(client, [&](Client& core, Loan& loan) {
        const std::vector<Batch>& kept =
            *loan.keep(eye != nullptr ? core.take_batches_for(given_point(*eye, "eye")) : core.take_batches());
        return give_lent(batches, count, loan.list(kept, batch_of_world), kept.size());
    });
}

trowel_status trowel_client_take_ghost(trowel_client* client, const trowel_draw_batch** batches, size_t* count,
                                       int32_t* color) {
    return taking(client, [&](Client& core, Loan& loan) {
        std::optional<GhostDrawing> ghost = core.take_ghost();
        if (!ghost) {
            return answer(TROWEL_NOTHING);
        }
        static_cast<void>(give(color, ghost->color ? static_cast<std::int32_t>(ghost->color->rgb()) : -1));
        return give_drawing(std::move(ghost->drawing), loan, batches, count);
    });
}

trowel_status trowel_client_take_collapsing(trowel_client* client, const trowel_draw_batch** batches, size_t* count) {
    return taking(client, [&](Client& core, Loan& loan) {
        std::optional<Drawing> drawing = core.take_collapsing();
        return drawing ? give_drawing(std::move(*drawing), loan, batches, count) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_client_take_lights_and_signs(trowel_client* client, trowel_vec3 eye,
                                                  const trowel_lights_and_signs** lights_and_signs) {
    return taking(client, [&](Client& core, Loan& loan) {
        const std::optional<LightsAndSigns> found = core.take_lights_and_signs(given_point(eye, "eye"));
        if (!found) {
            return answer(TROWEL_NOTHING);
        }
        const trowel_lights_and_signs made{
            loan.list(found->lights, [](const PlacedLight& light) { return to_c(light); }), found->lights.size(),
            loan.list(found->signs, [&](const PlacedSign& sign) { return to_c(sign, loan); }), found->signs.size()};
        return give(lights_and_signs, loan.keep(made));
    });
}

trowel_status trowel_client_draw(const trowel_client* client, int32_t layer, trowel_vec3 point,
                                 const trowel_draw_batch** batches, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        return give_drawing(drawing_of_layer(core, layer, point), loan, batches, count);
    });
}

trowel_status trowel_client_draw_piece(const trowel_client* client, const char* name, const char* variant,
                                       const trowel_draw_batch** batches, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const Grid& grid = core.replica().world().grid();
        const PieceKind& kind = given_kind(name, grid);
        const Piece piece{.name = kind.name, .form = kind.form, .variant = text_or_empty(variant)};
        Drawing drawing{pose_of(piece, grid.lattice).origin};
        drawing.add(piece, grid);
        drawing.origin = Vec3{0};
        return give_drawing(std::move(drawing), loan, batches, count);
    });
}

trowel_status trowel_client_figures(const trowel_client* client, const trowel_figure** figures, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const std::vector<Figure> all = core.animator().figures();
        const auto convert = [](const Figure& figure) {
            return trowel_figure{to_c(figure.player), narrowed(figure.number), to_c(figure.feet),
                                 to_c(figure.facing), figure.walked,           figure.speed};
        };
        return give_lent(figures, count, loan.list(all, convert), all.size());
    });
}

trowel_status trowel_client_take_builders(trowel_client* client, const trowel_builder** builders, size_t* count) {
    return taking(client, [&](Client& core, Loan& loan) {
        const std::optional<std::vector<RemoteBuilder>> all = core.take_builders();
        const auto convert = [](const RemoteBuilder& remote) {
            const Presence& presence = remote.builder.presence;
            return trowel_builder{static_cast<trowel_connection>(remote.id),
                                  to_c(remote.builder.player),
                                  to_c(presence.point),
                                  to_c(presence.motion),
                                  to_flag(presence.is_refused),
                                  to_flag(remote.drawing.has_value())};
        };
        return all ? give_lent(builders, count, loan.list(*all, convert), all->size()) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_client_draw_carried(const trowel_client* client, trowel_connection connection,
                                         const trowel_draw_batch** batches, size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const std::map<ClientId, Builder>& builders = core.replica().roster().near;
        const auto found = builders.find(ClientId{connection});
        const CarriedObjects* carried = found != builders.end() ? found->second.presence.handful.get() : nullptr;
        return give_drawing(carried != nullptr ? drawing_of(*carried, core.replica().world()) : Drawing(), loan,
                            batches, count);
    });
}
