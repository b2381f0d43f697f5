#include "history/pending_record.hpp"

#include "rules/reversal.hpp"
#include "world/decay.hpp"
#include "world/id_lists.hpp"
#include "world/net_changes.hpp"

#include <algorithm>

namespace trowel {
namespace {

using ObjectEntry = LogRecordRef::Entry;

/// All but the objects go in `others`.
struct NetChanges {
    std::vector<ChangeRef<Part>> parts;
    std::vector<ChangeRef<Piece>> pieces;
    Changes others;
};

NetChanges net_changes_of(const PendingRecord& pending, const Changes& all) {
    NetChanges net;
    std::size_t kind = 0;
    const auto take = [&]<class Id, class Value>(std::vector<Change<Id, Value>>& to, const auto& from) {
        const auto range = std::span(from).first(pending.last[kind]).subspan(pending.first[kind]);
        if constexpr (std::same_as<Value, Part>) {
            net.parts = net_refs_to(range);
        } else if constexpr (std::same_as<Value, Piece>) {
            net.pieces = net_refs_to(range);
        } else {
            to.assign(range.begin(), range.end());
        }
        ++kind;
    };
    for_each_kind_of_record(take, net.others, all);
    keep_net_changes(net.others);
    return net;
}

ObjectId id_of_change(const ObjectEntry& change) {
    return change.edit.id;
}

void merge_objects_from(std::size_t earlier, std::vector<ObjectEntry>& objects) {
    std::ranges::inplace_merge(objects, objects.begin() + static_cast<std::ptrdiff_t>(earlier), {}, id_of_change);
}

template <class Kind>
void add_objects(const std::vector<ChangeRef<Kind>>& changes, LogRecordRef& record) {
    const std::size_t earlier = record.objects.size();
    for (const auto& [id, before, after] : changes) {
        record.objects.push_back({{action_of(before, after), id, before, after, record.header.player}});
    }
    merge_objects_from(earlier, record.objects);
}

void add_trait_holders(const PendingRecord& pending, LogRecordRef& record) {
    std::vector<ObjectEntry> added;
    for (const auto& [id, object] : pending.trait_holders) {
        if (record.object(id) == nullptr && !record.traits_of(id).empty()) {
            added.push_back({{Action::alter, id, object, object}, true});
        }
    }
    const std::size_t earlier = record.objects.size();
    std::ranges::move(added, std::back_inserter(record.objects));
    merge_objects_from(earlier, record.objects);
}

/// Whether an action says what became of the object in the end, which an earlier edit in a batch may not.
bool describes(Action action, const EditRef& net) {
    const bool ends_object =
        action == Action::demolish || action == Action::fall || action == Action::collapse || action == Action::destroy;
    const bool makes_object = action == Action::place || action == Action::restore || action == Action::grant;
    if (!net.before || !net.after) {
        return net.after ? makes_object && (action == Action::grant) == net.after.is_stored() : ends_object;
    }
    const bool is_in_place = net.action == Action::alter || net.action == Action::move;
    return action == net.action ||
           (is_in_place && (action == Action::use || action == Action::rest || action == Action::repair));
}

void apply_notes(const PendingRecord& pending, std::vector<ObjectEntry>& objects) {
    auto next = objects.begin();
    for (const EditNote& note : pending.notes) {
        // The edits of a large command are in order.
        const bool is_next = next != objects.end() && next->edit.id == note.id;
        next = is_next ? next : std::ranges::lower_bound(objects, note.id, {}, id_of_change);
        if (next != objects.end() && next->edit.id == note.id) {
            ObjectEntry& change = *next++;
            change.edit.action = describes(note.action, change.edit) ? note.action : change.edit.action;
            change.edit.player = note.player;
            change.edit.is_carried = note.is_carried;
            change.is_bystander = false;
        }
    }
    for (ObjectEntry& change : objects) {
        change.is_consequential = std::ranges::binary_search(pending.consequential, change.edit.id);
    }
}

void list_ids(LogRecordRef& record) {
    std::vector<ObjectId>& ids = record.header.ids;
    ids.resize(record.objects.size());
    std::ranges::transform(record.objects, ids.begin(), id_of_change);
    for (const AreaChange& change : record.others.areas) {
        ids.push_back(record.owner_of(change));
    }
    for (const TraitChange& change : record.others.traits) {
        const Holder& holder = change.id.holder;
        if (holder.kind == Holder::Kind::object && !record.makes_or_removes(holder) && !record.is_wear(change.id)) {
            ids.push_back(ObjectId{holder.id});
            record.header.changes_traits = record.header.changes_traits || change.id.name != decay_trait;
        }
    }
    if (ids.size() > record.objects.size()) {
        sort_and_drop_repeats(ids);
    }
}

bool is_balance(const TraitKey& key, const LogRecordRef& record) {
    const TraitChange* change = record.trait(key);
    const auto is_text = [](const std::optional<Trait>& end) {
        return end && std::holds_alternative<std::string>(end->value);
    };
    if (change != nullptr) {
        return !is_text(change->before) && !is_text(change->after) && !record.makes_or_removes(key.holder);
    }
    // Payments that cancel out change nothing, and neither do those to an object that comes and goes again.
    return key.holder.kind != Holder::Kind::object;
}

/// What was paid for an object that the record does not have was paid for the command as a whole.
Payments payments_of(const Payments& noted, const LogRecordRef& record) {
    std::vector<Payment> list;
    std::map<TraitKey, std::uint32_t> used;
    std::vector<bool> is_kept(noted.keys.size());
    for (std::size_t key = 0; key < noted.keys.size(); ++key) {
        is_kept[key] = is_balance(noted.keys[key], record);
    }
    for (const Payment& payment : noted.list) {
        if (is_kept[payment.key]) {
            const ObjectEntry* cause = record.object(payment.cause);
            list.push_back(payment);
            list.back().cause = cause != nullptr && !cause->is_bystander ? payment.cause : ObjectId::none;
        }
    }
    merge_payments(list);
    for (const Payment& payment : list) {
        used.emplace(noted.keys[payment.key], payment.key);
    }
    Payments payments;
    std::vector<std::uint32_t> places(noted.keys.size());
    for (const auto& [key, old_place] : used) {
        places[old_place] = static_cast<std::uint32_t>(payments.keys.size());
        payments.keys.push_back(key);
    }
    for (Payment& payment : list) {
        payment.key = places[payment.key];
    }
    merge_payments(list);
    payments.list = std::move(list);
    return payments;
}

}  // namespace

ChangeCounts counts_of(const Changes& changes) {
    ChangeCounts counts{};
    std::size_t kind = 0;
    for_each_kind_of_record([&](const auto& list) { counts[kind++] = list.size(); }, changes);
    return counts;
}

void PendingRecord::note_edits(std::span<const Edit> edits) {
    notes.reserve(edits.size());
    for (const Edit& edit : edits) {
        notes.push_back({edit.id, edit.action, edit.player, edit.is_carried});
    }
}

void PendingRecord::note_trait_holders(const World& world, std::span<const TraitChange> traits) {
    std::vector<ObjectId> ids;
    for (const TraitChange& change : traits) {
        if (change.id.holder.kind == Holder::Kind::object && change.id.name != decay_trait) {
            ids.push_back(ObjectId{change.id.holder.id});
        }
    }
    sort_and_drop_repeats(ids);
    for (const ObjectId id : ids) {
        if (std::optional<Object> object = world.object(id)) {
            trait_holders.push_back({id, std::move(object)});
        }
    }
}

LogRecordRef record_of(const PendingRecord& pending, const Changes& changes) {
    NetChanges net = net_changes_of(pending, changes);
    LogRecordRef record{.header = pending.header, .others = std::move(net.others)};
    record.objects.reserve(net.parts.size() + net.pieces.size());
    add_objects(net.parts, record);
    add_objects(net.pieces, record);
    // A hook's own write could give a part's id to a piece, and a record has room for only one of them.
    record.objects.erase(std::ranges::unique(record.objects, {}, id_of_change).begin(), record.objects.end());
    add_trait_holders(pending, record);
    apply_notes(pending, record.objects);
    std::erase_if(record.objects, [&](const ObjectEntry& change) {
        const auto is_only_wear = [&](const TraitChange& trait) {
            return is_health_or_wear(trait.id) && record.trait({trait.id.holder, decay_trait}) != nullptr;
        };
        return change.is_bystander && std::ranges::all_of(record.traits_of(change.edit.id), is_only_wear);
    });
    list_ids(record);
    if (!pending.payments.list.empty()) {
        record.payments = payments_of(pending.payments, record);
    }
    return record;
}

}  // namespace trowel
