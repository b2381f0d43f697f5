#include "history/rollback/units.hpp"

#include <algorithm>

namespace trowel {
namespace {

std::span<const Payment> payments_for(const LogRecord& record, ObjectId cause) {
    return std::ranges::equal_range(record.payments.list, cause, {}, &Payment::cause);
}

/// Nobody is made to leave by a rollback, so joining is nothing to take back.
bool has_changes_of_no_object(const LogRecord& record) {
    const auto changes_player = [](const auto& change) { return change.before && change.after; };
    return !record.others.blueprints.empty() || std::ranges::any_of(record.others.players, changes_player) ||
           std::ranges::any_of(record.others.traits,
                               [&](const TraitChange& change) { return is_of_no_object(record, change); });
}

}  // namespace

std::vector<Unit> units_of(const LogRecord& record) {
    std::vector<Unit> units;
    units.reserve(record.header.ids.size());
    auto next = record.objects.begin();
    for (const ObjectId id : record.header.ids) {
        const ObjectChange* object = next != record.objects.end() && next->edit.id == id ? &*next++ : nullptr;
        const auto is_paid_change = [&](const TraitChange& change) { return is_paid(record, change.id); };
        const bool is_edited = object != nullptr ? !object->is_bystander : record.area(id) != nullptr;
        if (is_edited || !std::ranges::all_of(record.traits_of(id), is_paid_change)) {
            units.push_back({id, object, {}, payments_for(record, id)});
        }
    }
    for (const AreaChange& change : record.others.areas) {
        const auto unit = std::ranges::lower_bound(units, record.owner_of(change), {}, &Unit::id);
        if (unit != units.end()) {
            unit->areas.push_back(&change);
        }
    }
    if (has_changes_of_no_object(record) || (units.empty() && !record.payments.list.empty())) {
        units.insert(units.begin(), Unit());
    }
    return units;
}

std::span<const Payment> shared_payments_of(const LogRecord& record) {
    return payments_for(record, ObjectId::none);
}

bool is_paid(const LogRecord& record, const TraitKey& key) {
    return std::ranges::binary_search(record.payments.keys, key);
}

bool is_of_no_object(const LogRecord& record, const TraitChange& change) {
    return change.id.holder.kind != Holder::Kind::object ? !is_paid(record, change.id) : record.is_wear(change.id);
}

std::vector<std::string> subjects_of_no_object(const LogRecord& record) {
    std::vector<std::string> subjects;
    for (const auto& [id, before, after] : record.others.players) {
        const std::string player = std::to_string(static_cast<std::uint32_t>(id));
        if (before && after && before->team != after->team) {
            subjects.push_back("team " + player);
        }
        if (before && after && before->trusted != after->trusted) {
            subjects.push_back("trust " + player);
        }
    }
    for (const auto& change : record.others.blueprints) {
        subjects.push_back("blueprint " + change.id);
    }
    for (const TraitChange& change : record.others.traits) {
        const auto& [holder, name] = change.id;
        if (holder.kind != Holder::Kind::object && !is_paid(record, change.id)) {
            subjects.push_back(std::to_string(static_cast<int>(holder.kind)) + ' ' + std::to_string(holder.id) + ' ' +
                               name);
        }
    }
    return subjects;
}

}  // namespace trowel
