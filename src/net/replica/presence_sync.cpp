#include "net/replica/presence_sync.hpp"

namespace trowel {
namespace {

Bytes bytes_of(const CarriedObjects* carried) {
    if (carried == nullptr || wire::is_sound(*carried)) {
        return carried != nullptr ? wire::encode_carried(*carried) : Bytes();
    }
    const CarriedObjects outline{.bounds = carried->bounds};
    return wire::is_sound(outline) ? wire::encode_carried(outline) : Bytes();
}

}  // namespace

void PresenceSync::attend(Attention attention) {
    if (!wire::is_in_sight(attention.focus)) {
        return;
    }
    const Presence& presence = attention.presence;
    if (!std::ranges::all_of(std::array{presence.point, presence.motion.pivot, presence.motion.offset},
                             wire::is_in_sight)) {
        attention.presence = {.point = attention.focus};
    }
    // The room keeps what a page has just made, until the page can name it.
    std::erase_if(attention.kept, [](ObjectId id) { return id >= first_provisional_id; });
    attention.kept.resize(std::min(attention.kept.size(), max_objects_per_command));
    attention_ = std::move(attention);
}

wire::Enter PresenceSync::enter(PageId page) {
    told_kept_ = attention_ ? attention_->kept : std::vector<ObjectId>();
    told_kept_group_ = GroupId::none;
    told_focus_.reset();
    told_presence_ = {};
    return {page, attention_ ? std::optional(attention_->focus) : std::nullopt, told_kept_};
}

void PresenceSync::send_changes(ReplicaHost& host) {
    if (!attention_) {
        return;
    }
    const auto& [focus, kept, presence, wants_sketch, kept_group] = *attention_;
    // First, so that nothing is let go as the focus leaves it.
    if (kept != told_kept_ || kept_group != told_kept_group_) {
        told_kept_group_ = kept_group;
        told_kept_ = kept;
        host.send(wire::encode(wire::Keep{kept, kept_group}));
    }
    if (focus != told_focus_ || presence != told_presence_ || wants_sketch != told_wants_sketch_) {
        const bool has_new_carried = presence.handful != told_presence_.handful;
        const Bytes carried = has_new_carried ? bytes_of(presence.handful.get()) : Bytes();
        told_focus_ = focus;
        told_wants_sketch_ = wants_sketch;
        told_presence_ = presence;
        host.send(wire::encode(wire::FocusUpdate{focus,
                                                 {presence.point, presence.motion, presence.is_refused,
                                                  has_new_carried ? std::optional<ByteView>(carried) : std::nullopt},
                                                 wants_sketch}));
    }
}

bool PresenceSync::hear(const wire::PresenceUpdate& presence_update) {
    if (presence_update.present) {
        roster_.present = *presence_update.present;
    }
    for (const ClientId client : presence_update.gone) {
        roster_.near.erase(client);
    }
    for (const auto& [client, player, delta] : presence_update.nearby) {
        Builder& builder = roster_.near[client];
        builder = {player, {delta.point, builder.presence.handful, delta.motion, delta.is_refused}};
        if (delta.carried) {
            std::optional<CarriedObjects> carried = wire::decode_carried(*delta.carried);
            if (!carried && !delta.carried->empty()) {
                return false;
            }
            builder.presence.handful = carried ? std::make_shared<CarriedObjects>(std::move(*carried)) : nullptr;
        }
    }
    return true;
}

}  // namespace trowel
