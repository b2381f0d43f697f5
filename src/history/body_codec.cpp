#include "history/body_codec.hpp"

#include "wire/record_fields.hpp"
#include "world/record_descriptions.hpp"
#include "world/soundness.hpp"

#include <trowel/rules/command.hpp>

#include <utility>

namespace trowel {
namespace {

// The numbers of these are saved. A later format may add to them.

// The sections that a body has.
constexpr unsigned trait_section = 1U << 0U;
constexpr unsigned payment_section = 1U << 1U;
constexpr unsigned area_section = 1U << 2U;
constexpr unsigned player_section = 1U << 3U;
constexpr unsigned blueprint_section = 1U << 4U;

// An edit's flags.
constexpr unsigned has_before = 1U << 0U;
constexpr unsigned has_after = 1U << 1U;
constexpr unsigned is_of_piece = 1U << 2U;
constexpr unsigned is_of_bystander = 1U << 3U;
constexpr unsigned is_consequence = 1U << 4U;
constexpr unsigned was_carried = 1U << 5U;

enum TraitType : std::uint8_t { no_trait, number_trait, text_trait };

/// Calls `visit(section, list)` on each list but that of the objects.
void for_each_section(auto& changes, auto visit) {
    static_assert(record_kind_count == 6, "Give the new kind of record a section");
    visit(trait_section, changes.traits);
    visit(area_section, changes.areas);
    visit(player_section, changes.players);
    visit(blueprint_section, changes.blueprints);
}

auto saved_fields_of(Is<Player> auto& it) {
    return std::tie(it.name, it.role, it.trusted, it.is_removed, it.team);
}

auto saved_fields_of(Is<Area> auto& it) {
    return std::tie(it.position, it.half_size, it.radius, it.levels, it.access, it.owner, it.guests, it.marker,
                    it.team);
}

unsigned edit_flags_of(const LogRecordRef::Entry& change) {
    const EditRef& edit = change.edit;
    const ObjectRef either = edit.before ? edit.before : edit.after;
    return (edit.before ? has_before : 0U) | (edit.after ? has_after : 0U) |
           (either.piece != nullptr ? is_of_piece : 0U) | (change.is_bystander ? is_of_bystander : 0U) |
           (change.is_consequential ? is_consequence : 0U) | (edit.is_carried ? was_carried : 0U);
}

/// Takes those of one cause from the front of the list.
auto take_shares(std::span<const Payment>& payments, ObjectId cause) {
    std::vector<std::tuple<std::uint32_t, std::int64_t>> shares;
    for (; !payments.empty() && payments.front().cause == cause; payments = payments.subspan(1)) {
        shares.emplace_back(payments.front().key, payments.front().amount);
    }
    return shares;
}

void add_shares(const auto& shares, ObjectId cause, Payments& payments, wire::Reader& reader) {
    for (const auto& [key, amount] : shares) {
        reader.require(key < payments.keys.size() && amount >= -4 * max_trait_number && amount <= 4 * max_trait_number);
        payments.list.push_back({cause, key, amount});
    }
}

const std::int64_t* number_of_end(const std::optional<Trait>& end) {
    return end ? std::get_if<std::int64_t>(&end->value) : nullptr;
}

/// What most small records paid: for their one object, whatever their traits moved by. These take no bytes.
Payments implied_payments(const auto& record) {
    const bool has_one_edit = record.objects.size() == 1 && !record.objects.front().is_bystander;
    Payments payments;
    for (const auto& [key, before, after] : record.others.traits) {
        const std::int64_t* from = number_of_end(before);
        const std::int64_t* to = number_of_end(after);
        if (from != nullptr && to != nullptr && *from != *to && !is_health_or_wear(key)) {
            payments.list.push_back({has_one_edit ? record.objects.front().edit.id : ObjectId::none,
                                     static_cast<std::uint32_t>(payments.keys.size()), *to - *from});
            payments.keys.push_back(key);
        }
    }
    return payments;
}

std::uint64_t type_of_end(const std::optional<Trait>& end) {
    if (!end) {
        return no_trait;
    }
    return number_of_end(end) != nullptr ? number_trait : text_trait;
}

/// Whom a trait's audience is written relative to.
PlayerId usual_audience_of(const Holder& holder) {
    return holder.kind == Holder::Kind::player ? static_cast<PlayerId>(holder.id) : PlayerId::none;
}

}  // namespace

void BodyCodec::write(wire::Writer& writer, const LogRecordRef& record) {
    player_ = record.header.player;
    objects_.start_record(player_);
    const bool has_payments = record.payments != implied_payments(record);
    unsigned sections = has_payments ? payment_section : 0U;
    for_each_section(record.others,
                     [&](unsigned section, const auto& list) { sections |= list.empty() ? 0 : section; });
    writer.varint(sections);
    if (has_payments) {
        write_payment_keys(writer, record.payments);
    }
    std::span<const Payment> payments = has_payments ? record.payments.list : std::span<const Payment>();
    if (has_payments) {
        wire::write(writer, take_shares(payments, ObjectId::none));
    }
    write_objects(writer, record, payments);
    for_each_section(record.others, [&](unsigned /*section*/, const auto& list) {
        if (!list.empty()) {
            writer.varint(list.size());
            std::ranges::for_each(list, [&](const auto& change) { this->write_change(writer, change); });
        }
    });
}

void BodyCodec::read(wire::Reader& reader, LogRecord& record) {
    player_ = record.header.player;
    objects_.start_record(player_);
    const auto sections = reader.varint<unsigned>(2 * blueprint_section - 1);
    if ((sections & payment_section) != 0) {
        read_payment_keys(reader, record.payments);
        Shares shares;
        wire::read(reader, shares);
        add_shares(shares, ObjectId::none, record.payments, reader);
    }
    read_objects(reader, record);
    for_each_section(record.others, [&](unsigned section, auto& list) {
        for (std::size_t left = (sections & section) != 0 ? reader.count() : 0; left > 0 && reader.ok(); --left) {
            auto& change = list.emplace_back();
            this->read_change(reader, change);
            for (const auto* end : {&change.before, &change.after}) {
                reader.require(!*end || !find_flaw(change.id, **end));
            }
            reader.require((change.before || change.after) && (list.size() == 1 || list.end()[-2].id < change.id));
        }
    });
    if ((sections & payment_section) == 0 && reader.ok()) {
        record.payments = implied_payments(record);
    }
}

void BodyCodec::write_objects(wire::Writer& writer, const LogRecordRef& record, std::span<const Payment> payments) {
    auto next = record.objects.begin();
    for (const ObjectId id : record.header.ids) {
        if (next == record.objects.end() || next->edit.id != id) {
            edit_forms_.write(writer, {});
            continue;
        }
        const EditRef& edit = next->edit;
        edit_forms_.write(writer, {edit_flags_of(*next++), static_cast<std::uint8_t>(edit.action),
                                   relative_player(edit.player, player_), take_shares(payments, id)});
        if (edit.before) {
            objects_.write(writer, edit.before, false);
        }
        if (edit.after) {
            objects_.write(writer, edit.after, static_cast<bool>(edit.before));
        }
    }
}

void BodyCodec::read_objects(wire::Reader& reader, LogRecord& record) {
    record.objects.reserve(std::min(record.header.ids.size(), max_objects_per_command));
    for (auto id = record.header.ids.begin(); id != record.header.ids.end() && reader.ok(); ++id) {
        const auto& [flags, action, player, shares] = edit_forms_.read(reader);
        reader.require(action <= static_cast<std::uint8_t>(Action::upgrade) && *id != ObjectId::none &&
                       *id < first_provisional_id);
        if ((flags & (has_before | has_after)) == 0) {
            continue;
        }
        add_shares(shares, *id, record.payments, reader);
        ObjectChange& change = record.objects.emplace_back();
        change.is_bystander = (flags & is_of_bystander) != 0;
        change.is_consequential = (flags & is_consequence) != 0;
        Edit& edit = change.edit;
        edit.action = static_cast<Action>(action);
        edit.id = *id;
        edit.player = absolute_player(player, player_);
        edit.is_carried = (flags & was_carried) != 0;
        if ((flags & has_before) != 0) {
            edit.before = objects_.read(reader, (flags & is_of_piece) != 0, false);
        }
        if ((flags & has_after) != 0) {
            edit.after = objects_.read(reader, (flags & is_of_piece) != 0, edit.before.has_value());
        }
    }
}

void BodyCodec::write_payment_keys(wire::Writer& writer, const Payments& payments) {
    writer.varint(payments.keys.size());
    for (const TraitKey& key : payments.keys) {
        write_change(writer, TraitChange{key, std::nullopt, std::nullopt});
    }
}

void BodyCodec::read_payment_keys(wire::Reader& reader, Payments& payments) {
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        TraitChange change;
        read_change(reader, change);
        reader.require(!find_flaw(change.id, Trait()));
        payments.keys.push_back(std::move(change.id));
    }
}

void BodyCodec::write_change(wire::Writer& writer, const TraitChange& change) {
    const auto& [key, before, after] = change;
    const auto kind = static_cast<std::uint8_t>(key.holder.kind);
    const bool is_own = key.holder == Holder::of(player_);
    const auto audience = [usual = usual_audience_of(key.holder)](const std::optional<Trait>& end) {
        return end ? relative_player(end->audience, usual) : 0;
    };
    trait_forms_.write(
        writer, {kind, is_own, key.name, {type_of_end(before), audience(before), type_of_end(after), audience(after)}});
    if (!is_own) {
        writer.zigzag_delta(std::exchange(last_holders_[kind], key.holder.id), key.holder.id);
    }
    std::uint64_t last = 0;
    for (const std::optional<Trait>* end : {&before, &after}) {
        if (const std::int64_t* number = number_of_end(*end)) {
            writer.zigzag_delta(last, static_cast<std::uint64_t>(*number));
            last = static_cast<std::uint64_t>(*number);
        } else if (*end) {
            texts_.write(writer, std::get<std::string>((*end)->value));
        }
    }
}

void BodyCodec::read_change(wire::Reader& reader, TraitChange& change) {
    const auto& [kind, is_own, name, ends] = trait_forms_.read(reader);
    reader.require(kind < last_holders_.size());
    if (!reader.ok()) {
        return;
    }
    last_holders_[kind] = is_own ? last_holders_[kind] : reader.zigzag_delta(last_holders_[kind]);
    change.id = {is_own ? Holder::of(player_) : Holder{static_cast<Holder::Kind>(kind), last_holders_[kind]}, name};
    std::uint64_t last = 0;
    for (const auto& [end, type, audience] :
         {std::tuple(&change.before, ends[0], ends[1]), std::tuple(&change.after, ends[2], ends[3])}) {
        if (type != no_trait) {
            last = type == number_trait ? reader.zigzag_delta(last) : last;
            *end = Trait{type == number_trait ? TraitValue(static_cast<std::int64_t>(last)) : texts_.read(reader),
                         absolute_player(audience, usual_audience_of(change.id.holder))};
        }
    }
}

template <class Id, class Value>
void BodyCodec::write_change(wire::Writer& writer, const Change<Id, Value>& change) {
    wire::write(writer, change.id);
    for (const std::optional<Value>* end : {&change.before, &change.after}) {
        writer.varint(end->has_value());
        if (*end) {
            write_value(writer, **end);
        }
    }
}

template <class Id, class Value>
void BodyCodec::read_change(wire::Reader& reader, Change<Id, Value>& change) {
    wire::read(reader, change.id);
    for (std::optional<Value>* end : {&change.before, &change.after}) {
        if (reader.flag()) {
            read_value(reader, end->emplace());
        }
    }
}

void BodyCodec::write_value(wire::Writer& writer, const Blueprint& blueprint) {
    wire::write(writer, blueprint.author, blueprint.traits, blueprint.build.size());
    for (const Object& object : blueprint.build) {
        writer.varint(std::holds_alternative<Piece>(object));
        objects_.write(writer, object, false);
    }
}

void BodyCodec::read_value(wire::Reader& reader, Blueprint& blueprint) {
    wire::read(reader, blueprint.author, blueprint.traits);
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        blueprint.build.push_back(objects_.read(reader, reader.flag(), false));
    }
    reader.require(!blueprint.build.empty());
}

void BodyCodec::write_value(wire::Writer& writer, const auto& player_or_area) {
    std::apply([&](const auto&... fields) { wire::write(writer, fields...); }, saved_fields_of(player_or_area));
}

void BodyCodec::read_value(wire::Reader& reader, auto& player_or_area) {
    std::apply([&](auto&... fields) { wire::read(reader, fields...); }, saved_fields_of(player_or_area));
}

}  // namespace trowel
