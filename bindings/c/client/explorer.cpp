#include "client.hpp"

using namespace trowel;
using namespace trowel::c;

namespace {

ExplorerNode node_of(const trowel_node& node) {
    return {node.object == 0 ? GroupId{node.group} : GroupId::none, ObjectId{node.object}};
}

trowel_row row_of(const ExplorerRow& row, Loan& loan) {
    return {.node = {to_c(row.node.object), static_cast<std::uint32_t>(row.node.group)},
            .name = loan.text(row.name),
            .label = loan.text(row.label),
            .depth = narrowed(row.depth),
            .objects = narrowed(row.count),
            .is_open = to_flag(row.is_open),
            .is_selected = to_flag(row.is_selected),
            .is_hidden = to_flag(row.is_hidden),
            .is_locked = to_flag(row.is_locked),
            .is_piece = to_flag(row.is_piece),
            .has_light = to_flag(row.has_light),
            .has_sign = to_flag(row.has_sign)};
}

}  // namespace

trowel_status trowel_explorer_rows(trowel_client* client, size_t first, size_t most, const trowel_row** rows,
                                   size_t* count, size_t* total) {
    return taking(client, [&](Client& core, Loan& loan) {
        const std::size_t all = core.explorer().row_count();
        const std::vector<ExplorerRow> found = core.explorer().rows(std::min(first, all), std::min(most, all));
        static_cast<void>(give(total, all));
        return give_lent(rows, count, loan.list(found, [&](const ExplorerRow& row) { return row_of(row, loan); }),
                         found.size());
    });
}

trowel_status trowel_explorer_search(trowel_client* client, const char* text) {
    return working(client, [&](Client& core) { core.explorer().search(text_or_empty(text)); });
}

trowel_status trowel_explorer_select(trowel_client* client, trowel_node node, uint8_t extends) {
    return working(client, [&](Client& core) { core.explorer().select(node_of(node), extends != 0); });
}

trowel_status trowel_explorer_mark(trowel_client* client, trowel_node node, int32_t mark, uint8_t is_set) {
    return working(client, [&](Client& core) {
        const int which = given_choice<int>(mark, TROWEL_MARK_LOCKED + 1, "mark");
        if (which == TROWEL_MARK_OPEN) {
            core.explorer().set_open(node_of(node).group, is_set != 0);
        } else if (which == TROWEL_MARK_HIDDEN) {
            core.explorer().set_hidden(node_of(node), is_set != 0);
        } else {
            core.explorer().set_locked(node_of(node), is_set != 0);
        }
    });
}

trowel_status trowel_explorer_rename(trowel_client* client, trowel_node node, const char* name) {
    return working(client, [&](Client& core) {
        return core.explorer().rename(node_of(node), std::string(given_text(name, "name")));
    });
}

trowel_status trowel_explorer_move(trowel_client* client, trowel_node node, uint32_t into) {
    return working(client, [&](Client& core) { return core.explorer().move(node_of(node), GroupId{into}); });
}
