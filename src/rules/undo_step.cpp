#include "rules/undo_step.hpp"

#include "base/huge_pages.hpp"
#include "rules/exposure.hpp"
#include "rules/reversal.hpp"
#include "wire/world_codec.hpp"
#include "world/decay.hpp"
#include "world/net_changes.hpp"

namespace trowel {
namespace {

/// A repair changes only a trait. Its piece is listed too, as it is, so that taking the repair back needs access to
/// that piece, and needs it to be the same.
void list_repaired_pieces(std::span<const Edit> edits, std::span<const Change<TraitKey, Trait>> traits,
                          std::vector<ChangeRef<Piece>>& pieces) {
    for (const Edit& edit : traits.empty() ? std::span<const Edit>() : edits) {
        const auto* piece = edit.action == Action::repair || edit.action == Action::alter
                                ? std::get_if<Piece>(edit.arriving())
                                : nullptr;
        if (piece == nullptr || !std::ranges::binary_search(traits, TraitKey{Holder::of(edit.id), health_trait}, {},
                                                            &Change<TraitKey, Trait>::id)) {
            continue;
        }
        const auto place = std::ranges::lower_bound(pieces, edit.id, {}, &ChangeRef<Piece>::id);
        if (place == pieces.end() || place->id != edit.id) {
            pieces.insert(place, {edit.id, piece, piece});
        }
    }
}

template <class Kind>
void write_changes(wire::Writer& writer, const std::vector<ChangeRef<Kind>>& changes) {
    // One for each end, or a name that all change would be spelt out twice for each.
    std::array<wire::RunCodec<Kind>, 2> codecs;
    writer.varint(changes.size());
    std::uint64_t last_id = 0;
    for (const auto& [id, before, after] : changes) {
        writer.zigzag_delta(last_id, static_cast<std::uint64_t>(id));
        last_id = static_cast<std::uint64_t>(id);
        for (const auto& [end, codec] : {std::pair(before, &codecs.front()), std::pair(after, &codecs.back())}) {
            writer.varint(end != nullptr);
            if (end != nullptr) {
                codec->write(writer, *end);
            }
        }
    }
}

template <class Kind>
void read_opposites(wire::Reader& reader, std::vector<Change<ObjectId, Kind>>& changes) {
    std::array<wire::RunCodec<Kind>, 2> codecs;
    std::size_t left = reader.count();
    reserve_in_huge_pages(changes, left);
    for (std::uint64_t id = 0; left > 0 && reader.ok(); --left) {
        id = reader.zigzag_delta(id);
        reader.require(id != 0 && ObjectId{id} < first_provisional_id);
        Change<ObjectId, Kind>& change = changes.emplace_back();
        change.id = ObjectId{id};
        for (const auto& [end, codec] :
             {std::pair(&change.after, &codecs.front()), std::pair(&change.before, &codecs.back())}) {
            if (reader.flag()) {
                end->emplace(codec->read(reader));
            }
        }
    }
}

}  // namespace

UndoStep::UndoStep(const World& world, StepSource source)
    : consequential_(std::move(source.consequential)), team_(source.team), entry_(source.entry) {
    const std::vector<ChangeRef<Part>> parts = net_refs_to<Part>(source.changes.parts);
    std::vector<ChangeRef<Piece>> pieces = net_refs_to<Piece>(source.changes.pieces);
    // Whatever a hook has done to a player must not change because they went back a step.
    Changes changes{
        .areas = source.changes.areas, .traits = source.changes.traits, .blueprints = source.changes.blueprints};
    keep_net_changes(changes);
    count_wear_into_step(world, pieces, changes.traits, source.clock);
    list_repaired_pieces(source.edits, changes.traits, pieces);
    wire::Writer writer;
    write_changes(writer, parts);
    write_changes(writer, pieces);
    objects_changed_.assign(writer.bytes_so_far().begin(), writer.bytes_so_far().end());
    if (!changes.empty()) {
        found_ = wire::encode_message(changes.backward());
        left_ = wire::encode_message(changes.forward());
        found_.shrink_to_fit();
        left_.shrink_to_fit();
    }
    objects_ = parts.size() + pieces.size();
    is_empty_ = objects_ == 0 && changes.empty();
    // Shares matter only where a rollback could take back some of the objects and not the rest.
    if (objects_ > 1) {
        payments_ = std::move(source.payments);
    }
    for (const auto& [name, before, after] : changes.blueprints) {
        objects_ += (before ? before->build.size() : 0) + (after ? after->build.size() : 0);
    }
}

std::size_t UndoStep::bytes() const {
    return objects_changed_.size() + found_.size() + left_.size() + consequential_.size() * sizeof(ObjectId) +
           payments_.keys.size() * sizeof(TraitKey) + payments_.list.size() * sizeof(Payment);
}

std::optional<Changes> UndoStep::opposite(const World& world, TeamId team) const {
    if (team != team_) {
        return std::nullopt;
    }
    Changes changes;
    wire::Reader reader(objects_changed_);
    read_opposites(reader, changes.parts);
    read_opposites(reader, changes.pieces);
    std::optional<Writes> left = left_.empty() ? Writes() : wire::decode_message<Writes>(left_);
    std::optional<Writes> found = found_.empty() ? Writes() : wire::decode_message<Writes>(found_);
    if (!reader.finished() || !left || !found) {
        return std::nullopt;
    }
    const auto pair_up = [](auto& paired, auto& befores, auto& afters) {
        // Writes that go backward are in reverse order.
        std::ranges::reverse(afters);
        for (std::size_t index = 0; index < befores.size(); ++index) {
            paired.push_back({befores[index].id, std::move(befores[index].value), std::move(afters[index].value)});
        }
    };
    for_each_kind_of_record(pair_up, changes, *left, *found);
    return is_overtaken(world, changes) ? std::nullopt : std::optional(std::move(changes));
}

void UndoStep::note_repayments(PaymentLedger& ledger) const {
    for (const auto& [cause, key, amount] : payments_.list) {
        ledger.add(cause, payments_.keys[key], -amount);
    }
}

}  // namespace trowel
