#include "net/room/news.hpp"

namespace trowel {

News::News(std::vector<Changes> changes) {
    const auto note_objects = [&](const auto& list) {
        for (const auto& [id, before, after] : list) {
            objects.push_back(id);
            const GroupId group = before ? before->group : GroupId::none;
            const bool is_noted = !left_groups.empty() && left_groups.back() == group;
            if (group != GroupId::none && !is_noted && (!after || after->group != group)) {
                left_groups.push_back(group);
            }
        }
    };
    for (Changes& each : changes) {
        note_objects(each.parts);
        note_objects(each.pieces);
        for (const auto& change : each.blueprints) {
            blueprints.push_back(change.id);
        }
        others.append(
            {.players = std::move(each.players), .areas = std::move(each.areas), .traits = std::move(each.traits)});
    }
}

}  // namespace trowel
