#include "client.hpp"

#include <trowel/tools/hud.hpp>

using namespace trowel;
using namespace trowel::c;

trowel_status trowel_client_selection(const trowel_client* client, const trowel_selection** selection) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const Editor& editor = core.editor();
        const SelectionSummary summary = summarize_selection(editor);
        const Properties properties = editor.properties();
        const trowel_selection made{.ids = lend(editor.selection().ids(), loan),
                                    .id_count = editor.selection().ids().size(),
                                    .parts = narrowed(summary.part_count),
                                    .pieces = narrowed(summary.piece_count),
                                    .groups = narrowed(summary.group_count),
                                    .group = static_cast<std::uint32_t>(summary.group),
                                    .group_name = loan.text(editor.world().group_path_of(summary.group).name()),
                                    .bounds = summary.bounds.empty() ? nullptr : loan.keep(to_c(summary.bounds)),
                                    .properties = lend(properties, loan),
                                    .property_count = properties.size(),
                                    .refund = lend(summary.refund, loan),
                                    .refund_count = summary.refund.size(),
                                    .collapsing = narrowed(summary.collapsing)};
        return give(selection, loan.keep(made));
    });
}

trowel_status trowel_client_inventory(const trowel_client* client, const trowel_inventory** inventory) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const Price held = balances(core.replica());
        const std::vector<StoredGroup> stored = stored_pieces(core.replica());
        const auto convert = [&](const StoredGroup& group) {
            return trowel_stored_pieces{loan.text(group.name), loan.text(group.variant), lend(group.ids, loan),
                                        group.ids.size()};
        };
        const auto [build, share, manage] = permissions_of(core.replica());
        return give(inventory,
                    loan.keep(trowel_inventory{lend(held, loan), held.size(), loan.list(stored, convert), stored.size(),
                                               to_flag(build), to_flag(share), to_flag(manage)}));
    });
}

trowel_status trowel_client_areas(const trowel_client* client, const trowel_area_info** areas, size_t* count) {
    static_assert(TROWEL_STANDING_EXCLUDED == static_cast<int>(Standing::excluded));
    return showing(client, [&](const Client& core, Loan& loan) {
        const World& world = core.replica().world();
        const auto convert = [&](const auto& entry) {
            const auto& [id, area] = entry;
            return trowel_area_info{to_c(id), to_c(area), lend(area.team, world, loan),
                                    static_cast<std::int32_t>(standing_in(world, area, core.replica().player()))};
        };
        return give_lent(areas, count, loan.list(world.areas(), convert), world.areas().size());
    });
}

trowel_status trowel_client_blueprints(const trowel_client* client, const trowel_blueprint** blueprints,
                                       size_t* count) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const auto& all = core.replica().world().blueprints();
        const auto convert = [&](const auto& entry) {
            const BlueprintSummary summary = core.replica().blueprint_summary(entry.first).value_or(BlueprintSummary());
            return trowel_blueprint{loan.text(entry.first), to_c(summary.author),      summary.count,
                                    to_c(summary.size),     lend(summary.price, loan), summary.price.size()};
        };
        return give_lent(blueprints, count, loan.list(all, convert), all.size());
    });
}

trowel_status trowel_client_prompt(const trowel_client* client, const trowel_prompt** prompt) {
    return showing(client, [&](const Client& core, Loan& loan) {
        const std::optional<ObjectPrompt> found = object_prompt(core.editor());
        if (!found) {
            return answer(TROWEL_NOTHING);
        }
        const auto convert = [&](const ObjectPrompt::Choice& choice) {
            return trowel_choice{loan.text(choice.label), loan.text(choice.verb), loan.text(name_of(choice.control)),
                                 to_flag(choice.is_allowed)};
        };
        return give(prompt, loan.keep(trowel_prompt{.id = to_c(found->id),
                                                    .label = loan.text(found->label),
                                                    .choices = loan.list(found->choices, convert),
                                                    .choice_count = found->choices.size(),
                                                    .traits = lend(found->traits, loan),
                                                    .trait_count = found->traits.size(),
                                                    .health = lend(found->health, loan),
                                                    .middle = to_c(found->middle),
                                                    .top = to_c(found->top)}));
    });
}
